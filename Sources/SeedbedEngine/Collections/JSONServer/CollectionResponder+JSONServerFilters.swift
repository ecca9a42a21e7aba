#if HAS_ENGINE
// json-server takes each query item as a filter on a field, as in `title=Hi`, `views_gte=10` or `views:gte=10`.
extension CollectionResponder {
    private enum Operator: String {
        case eq, ne, lt, lte, gt, gte, like, contains, startsWith, endsWith
        case among = "in"
    }

    /// The query items that are no filters. `_` is there to get past a cache.
    private static let settings: Set = [
        "_sort", "_order", "_page", "_per_page", "_limit", "_start", "_end", "_embed", "_expand", "_",
    ]

    func jsonServerFilters(in query: QueryItems, _ items: LinkedItems) throws -> [Filter] {
        let groups = Dictionary(grouping: query.all) { $0.name.hasSuffix("[]") ? String($0.name.dropLast(2)) : $0.name }
        return try groups.keys.sorted().filter { !Self.settings.contains($0) }.compactMap { name -> Filter? in
            let wanted = groups[name]?.map(\.value) ?? []
            if name == "q" {
                let words = wanted.map { $0.lowercased() }.filter { !$0.isEmpty }
                return { item in words.allSatisfy { item.mentions($0) } }
            }
            guard let (field, operation) = try condition(named: name, items) else { return nil }
            let texts = operation == .among ? wanted.flatMap { $0.pieces(",") } : wanted
            let tests = try texts.map { try test(operation, $0, on: field, named: name, items) }
            return { item in
                guard let value = items.value(at: field, in: item), value != .null else { return false }
                return try operation == .ne ? tests.allSatisfy { try $0(value) } : tests.contains { try $0(value) }
            }
        }
    }

    /// It is `nil` for a plain name that no item has, which json-server passes over.
    private func condition(named name: String, _ items: LinkedItems) throws -> (field: String, operation: Operator)? {
        func isField(_ path: String) -> Bool {
            store.table.entries.values.contains { items.value(at: path, in: $0.item) != nil }
        }
        let path = name.replacingOccurrences(of: #"\[(\d+)\]"#, with: ".$1", options: .regularExpression)
        if isField(path) { return (path, .eq) }
        var hasUnknownOperator = false
        if let mark = path.lastIndex(where: { $0 == "_" || $0 == ":" }) {
            let field = String(path[..<mark])
            if let operation = Operator(rawValue: String(path[mark...].dropFirst())) { return (field, operation) }
            hasUnknownOperator = path[mark] == ":" || isField(field)
        }
        guard hasUnknownOperator || path.hasBytes("[") || path.hasPrefix("_") || path == "callback" else { return nil }
        throw SeedbedError.invalid(
            "cannot read the query item \(quoted(name)); name a field, alone or with _ne, _lt, _lte, _gt, _gte or _like"
        )
    }

    /// Whether a field's value passes.
    private func test(_ operation: Operator, _ text: String, on field: String, named name: String, _ items: LinkedItems)
        throws -> (JSON) throws -> Bool
    {
        let lowercased = text.lowercased()
        switch operation {
        case .contains: return { $0.scriptText.lowercased().hasBytes(lowercased) }
        case .startsWith: return { $0.scriptText.lowercased().hasPrefix(lowercased) }
        case .endsWith: return { $0.scriptText.lowercased().hasSuffix(lowercased) }
        case .like:
            guard let expression = RegularExpression("(?i)" + text) else {
                throw SeedbedError.invalid("\(quoted(text)) is no regular expression; check its brackets and escapes")
            }
            return { try expression.occurs(in: $0.scriptText, as: text) }
        case .eq, .among, .ne:
            return { ($0.elements == nil ? $0.isSpelled(text) : $0.scriptText == text) == (operation != .ne) }
        case .lt, .lte, .gt, .gte:
            try checkFilter(name, on: field, text: text, items)
            let isID = shape.idFields.contains(field)
            return { value in
                guard value.scalarText != nil, let bound = JSON(text, like: value) else { return false }
                let (own, other) = (ItemOrder.Value(value, isID: isID), ItemOrder.Value(bound, isID: isID))
                if own == other { return operation == .lte || operation == .gte }
                return (own < other) == (operation == .lt || operation == .lte)
            }
        }
    }
}

extension JSON {
    /// The value as JavaScript writes it, with commas between a list's elements.
    fileprivate var scriptText: String { elements?.map(\.scriptText).joined(separator: ",") ?? scalarText ?? "" }

    /// Whether lower-case text stands in some value at any depth, whatever its case there.
    fileprivate func mentions(_ text: String) -> Bool {
        guard let inner = innerValues else { return scriptText.lowercased().hasBytes(text) }
        return inner.contains { $0.mentions(text) }
    }
}
#endif
