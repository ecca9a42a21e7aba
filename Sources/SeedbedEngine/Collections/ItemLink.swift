#if HAS_ENGINE
/// A field that shows the items of another collection.
struct ItemLink {
    let field: String
    /// The field that names them. It may be `field` itself.
    let by: String
    let target: ItemStore

    /// What names the linked items: an id, an item, or a list of either.
    func reference(in item: JSON) -> JSON? { item[by] ?? item[field].flatMap { holdsItems($0) ? $0 : nil } }

    /// The id in a reference, or the list of them.
    func ids(in reference: JSON) -> JSON? { reference.mappingEach { $0.members == nil ? $0 : $0[target.shape.id] } }

    /// Whether the value is a whole item with its id, or a list of those.
    func holdsItems(_ value: JSON) -> Bool { value.flattenedValues.allSatisfy { $0[target.shape.id] != nil } }
}

extension ItemStore {
    var links: [ItemLink] {
        shape.links.compactMap { link in
            engine?.store(at: link.url).map { ItemLink(field: link.field, by: link.by, target: $0) }
        }
    }
}
#endif
