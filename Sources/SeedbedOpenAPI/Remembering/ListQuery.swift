import SeedbedEngine

/// What the query items of a list mean, and where its envelope tells of the other pages. Both go by common names.
struct ListQuery {
    private static let sizes = [
        "limit", "perpage", "pagesize", "pagelimit", "size", "maxresults", "maxitems", "top", "take", "count", "first",
    ]
    private static let cursors = [
        "cursor", "pagetoken", "nexttoken", "nextpagetoken", "after", "pagecursor", "pageafter", "startcursor",
        "continuationtoken", "marker", "offset", "page",
    ]
    private static let slots: [String: [String]] = [
        "total": ["total", "count", "totalitems", "totalresults", "totalelements", "totalsize", "totalrecords"],
        "hasMore": ["hasmore", "hasnext", "hasnextpage", "more"], "page": ["page", "currentpage", "pagenumber"],
        "offset": ["offset", "skip", "start"], "size": ["limit", "perpage", "pagesize"],
    ]

    private let size: Parameter?
    private let position: (kind: String, name: String)?
    /// The further keys of `paging` for that kind of position.
    private let positionKeys: JSON
    /// Whether the ids descend, as they must for `max_id` to give the next page.
    let isNewestFirst: Bool
    let sort: String?
    let filters: JSON?

    init(_ list: Resource.Operation, item: Schema) {
        let query = list.endpoint.parameters.filter { $0.location == .query }
        func parameter(_ names: [String], isInteger: Bool) -> Parameter? {
            names.lazy.compactMap { name in
                query.first { $0.name.squashed == name && $0.schema?.isInteger == isInteger }
            }.first
        }
        size = parameter(Self.sizes, isInteger: true)
        let hasNext = list.endpoint.answerSchema.map { Self.tellsOfNext($0, depth: 0) } ?? false
        let cursor = hasNext ? parameter(Self.cursors, isInteger: false) : nil
        let page = parameter(["page", "pagenumber", "pagenum", "pageindex"], isInteger: true)
        func idParameter(_ names: [String]) -> Parameter? { query.first { names.contains($0.name.squashed) } }
        let afterID = idParameter(["startingafter", "afterid", "maxid"])
        let beforeID = idParameter(["endingbefore", "beforeid", "minid"])
        let sinceID = idParameter(["sinceid"])
        let offset = parameter(["offset", "skip", "pageoffset", "start", "startat"], isInteger: true)
        let kinds = [("cursor", cursor), ("page", page), ("offset", offset), ("afterID", afterID)]
        let position = kinds.compactMap { kind, found in found.map { (kind: kind, name: $0.name) } }.first
        self.position = position
        let isNewestFirst = position?.name.squashed == "maxid"
        self.isNewestFirst = isNewestFirst
        let isFromZero = position?.kind == "page" && Self.countsFromZero(page?.schema)
        positionKeys = .fields([
            "firstPage": isFromZero ? .integer(0) : nil,
            "beforeID": position?.kind == "afterID" ? beforeID.map { .string($0.name) } : nil,
            "sinceID": isNewestFirst ? sinceID.map { .string($0.name) } : nil,
        ])
        sort = parameter(["sort", "sortby", "orderby", "ordering"], isInteger: false)?.name

        let taken = [size?.name, position?.name, beforeID?.name, sinceID?.name, sort]
        // JSON:API keeps an item's own fields in `attributes`, and names a filter `filter[NAME]`.
        let fields =
            item.fields.map { (name: $0.name, path: $0.name, schema: $0.schema) }
            + (item.field("attributes")?.fields ?? []).map {
                (name: $0.name, path: "attributes." + $0.name, schema: $0.schema)
            }
        let found = query.filter { !taken.contains($0.name) && $0.schema?.isNested != true }.compactMap { parameter in
            let name = parameter.name.squashed
            let field = fields.first { field in
                let own = field.name.squashed
                guard
                    (field.schema.possibleTypes.subtracting(.null) == .boolean)
                        == (parameter.schema?.possibleTypes.subtracting(.null) == .boolean)
                else { return false }
                guard field.schema.isNested else { return name == own || name == "filter" + own }
                return field.schema.element?.isNested == false && [name, name + "s", name + "list"].contains(own)
            }
            return field.map { JSON.Member(parameter.name, .string($0.path)) }
        }
        var seen: Set<String> = []
        filters = found.isEmpty ? nil : .object(found.filter { seen.insert($0.key).inserted })
    }

    var paging: JSON? {
        guard size != nil || position != nil else { return nil }
        let stated = size?.schema?.flattened.lazy.compactMap {
            $0.node["default"]?.json.scalarText.flatMap { Int32($0) }
        }.first
        let keys = JSON.fields([
            "size": size.map { .string($0.name) }, "defaultSize": stated.flatMap { $0 > 0 ? .integer(Int($0)) : nil },
        ])
        return position.map { positionKeys.over(keys).over(JSON(.string($0.name), at: [$0.kind])) } ?? keys
    }

    /// Whether a page's default is 0, or with no default, its minimum.
    private static func countsFromZero(_ page: Schema?) -> Bool {
        func stated(_ key: String) -> JSON? { page?.flattened.lazy.compactMap { $0.node[key]?.json }.first }
        return (stated("default") ?? stated("minimum"))?.scalarText == "0"
    }

    private static func tellsOfNext(_ schema: Schema, depth: Int) -> Bool {
        schema.fields.contains { isNext($0.name) || depth < 2 && tellsOfNext($0.schema, depth: depth + 1) }
    }

    private static func isNext(_ name: String) -> Bool {
        name.squashed.hasPrefix("next")
            || ["cursor", "after", "endcursor", "continuationtoken"].contains(name.squashed)
    }

    /// The sample of a list's answer, with a placeholder for each value that depends on the page.
    func envelope(_ sample: JSON, schema: Schema, isUnderNext: Bool = false) -> JSON {
        guard var members = sample.members else { return sample }
        let required = Set(schema.flattened.flatMap(\.required))
        for field in schema.fields where members.first(where: { $0.key == field.name })?.value != .string("{{items}}") {
            let (name, index) = (field.name.squashed, members.firstIndex { $0.key == field.name })
            let isNext = isUnderNext || Self.isNext(field.name)
            var member = JSON.Member(field.name, sample[field.name] ?? .null)
            if !field.schema.fields.isEmpty {
                let inner = member.value.members == nil && isNext ? .object([]) : member.value
                guard inner.members != nil else { continue }
                member.value = envelope(inner, schema: field.schema, isUnderNext: isNext)
                if isNext && !required.contains(field.name) { member.key += "?" }
            } else if let slot = isNext ? next(for: field) : slot(for: field) {
                member.value = .string("{{\(slot)}}")
                if isNext && !isUnderNext && !field.schema.accepts(.null) {
                    guard !required.contains(field.name) else { continue }
                    member.key += "?"
                }
            } else if isNext || ["prev", "first", "last"].contains(where: { name.hasPrefix($0) }),
                !field.schema.isNested
            {
                // The sample would lead to a page that is not there.
                if field.schema.accepts(.null) {
                    member.value = .null
                } else {
                    members.removeAll { $0.key == field.name && !required.contains(field.name) }
                    continue
                }
            } else {
                continue
            }
            if let index { members[index] = member } else { members.append(member) }
        }
        return .object(members)
    }

    private func slot(for field: Schema.Field) -> String? {
        let name = field.name.squashed
        let slot =
            Self.slots.first { $0.value.contains(name) }?.key
            ?? (name.hasSuffix("count") && !name.hasPrefix("page") ? "total" : nil)
        return field.schema.accepts(slot == "hasMore" ? .bool(true) : .integer(1)) ? slot : nil
    }

    private func next(for field: Schema.Field) -> String? {
        guard let position else { return nil }
        let name = field.name.squashed
        if field.schema.isInteger { return ["page", "offset"].contains(position.kind) ? "next" : nil }
        guard field.schema.possibleTypes.contains(.string) else { return nil }
        let isURL =
            field.schema.statedFormat?.hasPrefix("ur") == true
            || ["url", "uri", "link", "href", "path"].contains { name.hasSuffix($0) }
        return isURL || position.kind != "cursor" ? "nextURL" : "next"
    }
}
