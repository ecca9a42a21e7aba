#if HAS_ENGINE
/// The items of another list that json-server's `_embed` or `_expand` puts in a field.
struct Relatives {
    let field: String
    /// Whether they are a list of children, and not one parent.
    let areChildren: Bool
    let find: (ItemTable.Entry) -> [ItemTable.Entry]
}

// json-server relates its lists by their names: an item's `postId` names one of `posts`.
extension ItemStore {
    func relatives(askedIn query: QueryItems) throws -> [Relatives] {
        try query.all.filter { ["_embed", "_expand"].contains($0.name) && !$0.value.isEmpty }.map { asked in
            let name = asked.value
            let isList = asked.name == "_embed" && neighbours.contains { $0.name == name }
            if !isList, let parent = neighbours.first(where: { $0.shape.jsonServer?.singular == name }) {
                return Relatives(field: name, areChildren: false) { entry in
                    parent.table[entry.item[name + "Id"]?.scalarText].map { [$0] } ?? []
                }
            }
            if asked.name == "_expand" {
                throw SeedbedError.invalid("_expand is \(quoted(name)), and must name one item of a list, as in post")
            }
            let children = Dictionary(grouping: try neighbour(named: name).entries()) { parentID(of: $0) }
            return Relatives(field: name, areChildren: true) { children[ItemTable.key($0.id)] ?? [] }
        }
    }

    func neighbour(named name: String) throws -> ItemStore {
        let neighbours = neighbours
        if let found = neighbours.first(where: { $0.name == name }) { return found }
        throw SeedbedError.invalid(
            "there is no list \(quoted(name)); did you mean \(quoted(nearest(to: name, among: neighbours.map(\.name))))?"
        )
    }

    func removeWithDescendants(_ id: String) {
        let neighbours = neighbours
        var waiting: [(store: ItemStore, ids: Set<String>)] = [(self, [ItemTable.key(id)])]
        while let (store, ids) = waiting.popLast() {
            for id in ids { store.table.remove(id) }
            for other in neighbours {
                let children = store.children(of: ids, in: other)
                if !children.isEmpty { waiting.append((other, Set(children.map { ItemTable.key($0.id) }))) }
            }
        }
    }

    /// The item's children in any other list stay, with `null` for its id.
    func remove(_ id: String, withChildrenIn dependents: [ItemStore]) {
        table.remove(id)
        for other in neighbours where other !== self {
            for child in children(of: [ItemTable.key(id)], in: other) {
                let orphan = child.item.setting(foreignKey, to: .null)
                // A list that is too full even for that loses the child.
                if dependents.contains(where: { $0 === other }) || (try? other.table.put(orphan, isNew: false)) == nil {
                    other.table.remove(child.id)
                }
            }
        }
    }

    private var name: String { String(lossy: percentDecoded(shape.url.pieces("/").last ?? "")) }
    private var foreignKey: String { (shape.jsonServer?.singular ?? "") + "Id" }

    /// The lists of json-server that came with this one, and this one too.
    private var neighbours: [ItemStore] {
        engine?.allStores.filter { $0.layer == layer && $0.shape.jsonServer != nil && !$0.shape.isSingle } ?? []
    }

    private func parentID(of child: ItemTable.Entry) -> String? {
        child.item[foreignKey]?.scalarText.map(ItemTable.key)
    }

    private func children(of ids: Set<String>, in other: ItemStore) -> [ItemTable.Entry] {
        other.table.entries.values.filter { parentID(of: $0).map(ids.contains) ?? false }
    }
}
#endif
