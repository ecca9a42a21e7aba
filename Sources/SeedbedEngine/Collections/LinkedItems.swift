#if HAS_ENGINE
/// A collection's items as one answer shows them. Filters, orders and nested lists read them here too, so all agree.
///
/// Make a new one for each answer, since it counts the linked items that the answer shows.
final class LinkedItems {
    /// An item that is about to be stored, which a link back to it shows in place of the stored one.
    var pending: ItemTable.Entry?
    private let root: ItemStore
    private let keepsHidden: Bool
    private var knownLinks: [ObjectIdentifier: [ItemLink]] = [:]
    private var shown = (count: 0, bytes: 0)
    private var hasBrokenLink = false

    init(_ root: ItemStore, keepsHidden: Bool = false) { (self.root, self.keepsHidden) = (root, keepsHidden) }

    /// The item with the items that it links to. It throws once the answer has too many of those.
    func expanded(_ item: JSON) throws -> JSON {
        hasBrokenLink = false
        let result = try expanded(item, of: root, within: [])
        // The answer has null there, and the test should hear of it if its own model cannot take that.
        if hasBrokenLink, !keepsHidden, case .failure(let error) = Result(catching: { try root.checkType(of: item) }) {
            root.report("The item \(quoted(item[root.shape.id]?.scalarText ?? "")) of the \(root) is broken: \(error).")
        }
        return result
    }

    /// What a field or a dotted path holds. A link's own field gives ids, however the item names them.
    func value(at path: String, in item: JSON) -> JSON? { value(at: path, in: item, of: root, within: []) }

    func values(of item: JSON, in order: ItemOrder) -> [JSON] {
        order.keys.map { value(at: $0.field, in: item) ?? .null }
    }

    func list(of entries: [ItemTable.Entry], in order: ItemOrder) -> ItemList {
        ItemList(entries.map { (order.position(values(of: $0.item, in: order), serial: $0.serial), $0) }, order: order)
    }

    /// Counts an item that the answer shows within another.
    func count(_ entry: ItemTable.Entry) throws {
        shown = (shown.count + 1, shown.bytes + entry.size)
        guard shown.count <= Limits.items, shown.bytes <= Limits.bytes else {
            throw SeedbedError(
                .tooLarge,
                "the answer would have over \(Limits.items) linked items or 256 MiB of them; page the list, or lower linkDepth"
            )
        }
    }

    private func expanded(_ item: JSON, of store: ItemStore, within outer: [ItemStore]) throws -> JSON {
        var result = item
        for link in links(of: store) {
            let hidden = keepsHidden ? [] : link.target.shape.hidden
            guard followsLinks(of: store, within: outer), let reference = link.reference(in: item) else {
                if !hidden.isEmpty, let held = item[link.field] {
                    result = result.setting(link.field, to: held.mappingEach { $0.removing(hidden) })
                }
                continue
            }
            let path = outer + [store]
            let found = try reference.mappingEach { one in
                // An item that is held beside no id stays as it is, unless its collection has a newer one.
                guard let entry = entry(for: one, in: link.target) else {
                    hasBrokenLink = true
                    return item[link.by] == nil ? one.removing(hidden) : nil
                }
                try count(entry)
                return try expanded(entry.item, of: link.target, within: path).removing(hidden)
            }
            result = result.setting(link.field, to: found ?? .null)
        }
        return result
    }

    private func value(at path: String, in item: JSON, of store: ItemStore, within outer: [ItemStore]) -> JSON? {
        guard !store.shape.links.isEmpty else { return item.value(at: path) }
        let (head, rest) = path.cut(at: ".")
        let links = links(of: store)
        guard let link = links.first(where: { $0.field == head }) ?? links.first(where: { $0.by == head }),
            let reference = link.reference(in: item)
        else { return item.value(at: path) }
        guard let rest else { return link.ids(in: reference) }
        guard head == link.field, followsLinks(of: store, within: outer) else { return item.value(at: path) }
        guard !link.target.shape.hidden.contains(rest) else { return nil }
        return reference.mappingEach { one in
            guard let entry = entry(for: one, in: link.target) else {
                return item[link.by] == nil ? one.value(at: rest) : nil
            }
            return value(at: rest, in: entry.item, of: link.target, within: outer + [store])
        }
    }

    /// Links end at the collection's depth, and where they have led back to a collection.
    private func followsLinks(of store: ItemStore, within outer: [ItemStore]) -> Bool {
        outer.count < root.shape.linkDepth && !outer.contains { $0 === store }
    }

    private func entry(for reference: JSON, in store: ItemStore) -> ItemTable.Entry? {
        let id = (reference[store.shape.id] ?? reference).scalarText
        return store === root && id != nil && id == pending?.id ? pending : store.table[id]
    }

    private func links(of store: ItemStore) -> [ItemLink] {
        if let known = knownLinks[ObjectIdentifier(store)] { return known }
        let links = store.links
        knownLinks[ObjectIdentifier(store)] = links
        return links
    }
}

extension Limits {
    /// The most that a collection's `linkDepth` may be.
    static let linkDepth = 5
}
#endif
