#if HAS_ENGINE
/// A collection's items, by id and in order.
package struct ItemTable {
    package final class Entry: Sendable {
        package let item: JSON
        let id: String
        /// The item as JSON text, without its hidden fields.
        let text: String
        let size: Int
        /// Its place in the order of making.
        let serial: Int
        /// The serial that it was made with. Replacing all the items may have given it another since.
        let firstSerial: Int

        init(_ item: JSON, id: String, hiding hidden: [String], serial: Int, firstSerial: Int) {
            (self.item, self.id, self.serial, self.firstSerial) = (item, id, serial, firstSerial)
            text = item.removing(hidden).compactText()
            size = (hidden.isEmpty ? text : item.compactText()).utf8.count
        }
    }

    package let shape: CollectionShape
    package private(set) var entries: [String: Entry] = [:]
    /// A list for each combination of values in the URL's fields. They know nothing of links.
    private(set) var lists: [[String?]: ItemList] = [:]
    /// Whether some item has had no plain value in a field of the URL, so that it may be in several lists.
    private var hasSharedItems = false
    /// Deleted items, if pages go by id: an app may still ask for the page after one.
    private var recentlyDeleted: [String: (item: JSON, serial: Int)] = [:]
    private var bytes = 0
    private var serial = 0
    private(set) var ids: IDSeries
    /// The default or the first value of each field that there has been, which tells the kind of later ones.
    private(set) var specimens: [String: JSON] = [:]

    init(_ shape: CollectionShape) {
        self.shape = shape
        for member in shape.defaults where member.value == .string("{{uuid}}") || (try? member.value.template()) == nil
        {
            specimens[member.key] = member.value
        }
        ids = IDSeries(specimen: specimens[shape.id])
    }

    /// The key for an id. A UUID is put in lower case, because servers write it so and Swift's encoder does not.
    static func key(_ id: String) -> String {
        id.utf8.count == 36 && UUID(uuidString: id) != nil ? id.lowercased() : id
    }

    package subscript(id: String?) -> Entry? { id.flatMap { entries[Self.key($0)] } }

    /// The item with `id` and its serial, even if it was deleted a short while ago.
    func lastSeen(_ id: String) -> (item: JSON, serial: Int)? {
        self[id].map { ($0.item, $0.serial) } ?? recentlyDeleted[Self.key(id)]
    }

    /// The list for the values of the URL's fields, or `nil` if no ready list fits and the caller must filter the items.
    func list(under values: [String: String]) -> ItemList? {
        if hasSharedItems || shape.ordersByLink { return nil }
        return lists[shape.fields.map { values[$0].map(Self.key) }] ?? ItemList(order: shape.order)
    }

    // MARK: Changes

    /// Adds an item, or with `isNew` false, puts it in the place of the one with its id.
    @discardableResult
    package mutating func put(_ item: JSON, isNew: Bool = true) throws -> Entry {
        let entry = try entry(for: item, isNew: isNew)
        insert(entry)
        return entry
    }

    /// What `put` would store. It throws all that `put` can.
    func entry(for item: JSON, isNew: Bool) throws -> Entry {
        let id = try id(of: item)
        let old = self[id]
        guard old == nil || !isNew else {
            throw SeedbedError.invalid("two items have the id \(quoted(id)); change one")
        }
        let entry = Entry(
            item, id: id, hiding: shape.hidden, serial: old?.serial ?? serial, firstSerial: old?.firstSerial ?? serial)
        guard bytes - (old?.size ?? 0) + entry.size <= Limits.bytes, old != nil || entries.count < Limits.items else {
            throw SeedbedError(.tooLarge, "the collection is full: it holds \(Limits.items) items and 256 MiB at most")
        }
        return entry
    }

    /// Stores what `entry(for:isNew:)` has just given.
    mutating func insert(_ entry: Entry) {
        if let old = entries.updateValue(entry, forKey: Self.key(entry.id)) { unlist(old) }
        let (order, parent, position) = (shape.order, parent(of: entry.item), position(of: entry))
        lists[parent, default: ItemList(order: order)].insert((position, entry))
        (bytes, serial) = (bytes + entry.size, serial + 1)
        if parent.contains(nil) { hasSharedItems = true }
        ids.note(entry.item[shape.id] ?? .null)
        for member in entry.item.members ?? [] {
            let known = specimens[member.key]
            let isNewField = known == nil && specimens.count < Limits.fields
            let showsKindBetter = known == .null || known == .array([]) && member.value != .null
            if isNewField || showsKindBetter { specimens[member.key] = member.value }
        }
    }

    package mutating func remove(_ id: String) {
        guard let old = entries.removeValue(forKey: Self.key(id)) else { return }
        unlist(old)
        remember(old)
    }

    /// The table with `items` in place of `present`, which is all of its own in order. Ids that there have been are
    /// still not given again.
    func replacing(_ present: [Entry], with items: [JSON]) throws -> ItemTable {
        let keys = try items.map { Self.key(try id(of: $0)) }
        let wanted = Set(keys)
        // Items that come back in their order keep their serials, so that each cursor holds.
        let keepsSerials = keys.starts(with: present.map { Self.key($0.id) }.filter(wanted.contains))
        var fresh = self
        (fresh.entries, fresh.lists, fresh.bytes, fresh.hasSharedItems) = ([:], [:], 0, false)
        for item in items {
            var entry = try fresh.entry(for: item, isNew: true)
            if let old = self[entry.id] {
                entry = Entry(
                    item, id: entry.id, hiding: shape.hidden, serial: keepsSerials ? old.serial : entry.serial,
                    firstSerial: old.firstSerial)
            }
            fresh.insert(entry)
        }
        for entry in present where fresh[entry.id] == nil { fresh.remember(entry) }
        return fresh
    }

    private func id(of item: JSON) throws -> String {
        guard let value = item[shape.id],
            let id = value.string ?? value.scalarText.flatMap({ Int($0) }).map({ String($0) }), !id.isEmpty
        else {
            throw SeedbedError.invalid(
                "an item is an object whose id, \(quoted(shape.id)), is text or a 64-bit integer")
        }
        return id
    }

    private func position(of entry: Entry) -> ItemOrder.Position {
        shape.order.position(shape.order.keys.map { entry.item.value(at: $0.field) ?? .null }, serial: entry.serial)
    }

    private func parent(of item: JSON) -> [String?] { shape.fields.map { item[$0]?.scalarText.map(Self.key) } }

    private mutating func unlist(_ entry: Entry) {
        let (key, position) = (parent(of: entry.item), position(of: entry))
        lists[key]?.remove(at: position)
        if lists[key]?.count == 0 { lists[key] = nil }
        bytes -= entry.size
    }

    private mutating func remember(_ deleted: Entry) {
        guard shape.paging.start?.kind == .afterID else { return }
        if recentlyDeleted.count == Limits.deletedItems { recentlyDeleted = [:] }
        recentlyDeleted[Self.key(deleted.id)] = (deleted.item, deleted.serial)
    }
}

extension Limits {
    /// In one collection, and linked items in one answer.
    static let items = 1_000_000
    /// The fields whose kind a collection keeps.
    static let fields = 10_000
    /// The deleted items that a page can still start after.
    static let deletedItems = 10_000
}
#endif
