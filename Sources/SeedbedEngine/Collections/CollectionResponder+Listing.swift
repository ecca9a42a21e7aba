#if HAS_ENGINE
// Which items a list has, and in which order.
extension CollectionResponder {
    /// Whether a list keeps an item.
    typealias Filter = (JSON) throws -> Bool

    /// The items that the query's filters keep, in the order that it names.
    func list(for request: StubRequest, query: QueryItems, _ items: LinkedItems) throws -> ItemList {
        let filters = try shape.filters.compactMap { name, field -> Filter? in
            let wanted = query.values(name)
            guard !wanted.isEmpty else { return nil }
            for text in wanted { try checkFilter(name, on: field, text: text, items) }
            return { item in items.value(at: field, in: item).map { wanted.contains(where: $0.isSpelled) } ?? false }
        }
        let words = query.words(shape.sort)
        let order = try words.isEmpty ? shape.order : self.order(by: words, items)
        return try list(for: request, filters: filters, order: order, items)
    }

    func list(for request: StubRequest, filters: [Filter], order: ItemOrder, _ items: LinkedItems) throws -> ItemList {
        if filters.isEmpty, order.text == shape.order.text, route.fields == shape.fields,
            let list = store.table.list(under: request.pathParameters)
        {
            return list
        }
        let kept = try store.table.entries.values.filter { entry in
            try belongs(entry.item, to: request, items) && filters.allSatisfy { try $0(entry.item) }
        }
        return items.list(of: kept, in: order)
    }

    /// Throws if no value of the field's kind is spelled as `text`, which would give an empty list in silence.
    func checkFilter(_ name: String, on field: String, text: String, _ items: LinkedItems) throws {
        var kinds: Set<String> = []
        for entry in store.table.entries.values {
            for value in items.value(at: field, in: entry.item)?.flattenedValues ?? [] {
                if value.members == nil && JSON(text, like: value) != nil { return }
                kinds.insert(value.typeName)
            }
        }
        guard let kind = kinds.min() else { return }
        let fix =
            kind == "object"
            ? "filter by a field of it, or make it a link" : "give one, and repeat the query item for more"
        throw SeedbedError.invalid(
            "\(quoted(name)) is \(quoted(text)), and \(quoted(field)) holds \(kind)s; \(fix)")
    }

    /// The order that a request names. It throws for a word that is no field, so that no list comes in another order.
    func order(by words: [String], _ items: LinkedItems) throws -> ItemOrder {
        let order = ItemOrder(words.joined(separator: ","), idFields: shape.idFields)
        for field in Set(order.keys.map(\.field)).sorted() {
            let values = store.table.entries.values.compactMap { items.value(at: field, in: $0.item) }
            if values.contains(where: { $0.members != nil || $0.elements != nil }) {
                throw SeedbedError.invalid("cannot sort by \(quoted(field)), which holds lists or objects")
            }
            guard !values.isEmpty || mayBeField(field, items) else {
                throw SeedbedError.invalid(
                    "cannot sort by \(quoted(field)), which no item and no default has; "
                        + "name fields, with commas between them and \"-\" before each that descends")
            }
        }
        return order
    }

    /// Whether a word can be a field, although no item has it now.
    private func mayBeField(_ word: String, _ items: LinkedItems) -> Bool {
        let declared = shape.idFields.union(
            shape.order.keys.map(\.field) + shape.filters.map(\.field) + shape.defaults.map(\.key))
        if declared.contains(word) || store.table.specimens[word] != nil { return true }
        let steps = word.pieces(".")
        guard !["asc", "desc", "ascending", "descending", ""].contains(steps[steps.count - 1].lowercased()),
            !word.utf8.contains(where: { $0.isOne(of: " :|()[]{}") })
        else { return false }
        guard let sample = store.table.entries.values.first?.item else { return true }
        // A Swift model leaves out a field that is `nil`. To learn whether the model has the field, give it a value
        // that fits no type: decoding then fails only if the model reads that field.
        let misfit = sample.setting(word, to: .array([.array([])]))
        if (try? store.checkType(of: sample)) != nil && (try? store.checkType(of: misfit)) == nil { return true }
        // A path into an object or a link that is empty in every item.
        return (declared.contains(steps[0]) || store.table.specimens[steps[0]] != nil)
            && store.table.entries.values.allSatisfy { (items.value(at: steps[0], in: $0.item) ?? JSON.null) == .null }
    }
}
#endif
