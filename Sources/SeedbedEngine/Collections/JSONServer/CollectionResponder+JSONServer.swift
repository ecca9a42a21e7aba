#if HAS_ENGINE
// The answers of json-server, where they differ from a collection's own.
extension CollectionResponder {
    func jsonServerPage(for request: StubRequest) throws -> Reply {
        let (query, items) = (QueryItems(of: request), LinkedItems(store))
        let list = try list(
            for: request, filters: jsonServerFilters(in: query, items), order: jsonServerOrder(in: query, items), items)
        let relatives = try store.relatives(askedIn: query)
        func slice(from offset: Int, limit: Int) throws -> JSON {
            .array(try list.entries(from: offset, limit: limit).map { try shown($0, with: relatives, items) })
        }
        let total = Header("X-Total-Count", String(list.count))
        let (page, perPage) = (try query.number("_page", from: 0), try query.number("_per_page", from: 1))
        let (start, end) = (try query.number("_start", from: 0), try query.number("_end", from: 0))
        let limit = try query.number("_limit", from: page == nil ? 0 : 1)
        guard let page else {
            guard let count = end.map({ max(0, $0 - (start ?? 0)) }) ?? limit else {
                if start != nil { throw SeedbedError.invalid("_start needs _end or _limit; add one") }
                if perPage != nil { throw SeedbedError.invalid("_per_page needs _page; add it") }
                return jsonServerReply(try slice(from: 0, limit: .max))
            }
            return jsonServerReply(try slice(from: start ?? 0, limit: count), headers: [total])
        }
        let size = perPage ?? limit ?? 10
        let last = (list.count + size - 1) / size
        if perPage != nil || limit == nil && shape.jsonServer?.version == 1 {
            let page = max(1, min(page, last))
            let data = try slice(from: (page - 1) * size, limit: size)
            let (previous, next): (JSON, JSON) = (
                page > 1 ? .integer(page - 1) : .null, page < last ? .integer(page + 1) : .null
            )
            return jsonServerReply(
                .fields([
                    "first": .integer(1), "prev": previous, "next": next, "last": .integer(last),
                    "pages": .integer(last), "items": .integer(list.count), "data": data,
                ]))
        }
        let links = Self.pageLinks(at: max(1, page), last: last, query: query)
        return jsonServerReply(try slice(from: (max(1, page) - 1) * size, limit: size), headers: [total] + links)
    }

    func jsonServerReply(with entry: ItemTable.Entry, for request: StubRequest) throws -> Reply {
        let relatives = try store.relatives(askedIn: QueryItems(of: request))
        return jsonServerReply(try shown(entry, with: relatives, LinkedItems(store)))
    }

    /// Version 0 deletes all that belongs to the item. Version 1 sets those keys to `null`, and deletes only in the
    /// lists that `_dependent` names.
    func jsonServerDelete(_ entry: ItemTable.Entry, for request: StubRequest) throws -> Answer {
        let dependents = try QueryItems(of: request).values("_dependent").map(store.neighbour(named:))
        guard shape.jsonServer?.version == 1 || !dependents.isEmpty else {
            return Answer(reply: jsonServerReply(.object([]))) { store.removeWithDescendants(entry.id) }
        }
        return Answer(reply: jsonServerReply(try shown(entry, LinkedItems(store)))) {
            store.remove(entry.id, withChildrenIn: dependents)
        }
    }

    private func jsonServerOrder(in query: QueryItems, _ items: LinkedItems) throws -> ItemOrder {
        var words = query.words("_sort")
        guard !words.isEmpty else { return shape.order }
        for (index, direction) in zip(words.indices, query.words("_order")) {
            guard ["asc", "desc"].contains(direction.lowercased()) else {
                throw SeedbedError.invalid("_order is \(quoted(direction)), and must be asc or desc")
            }
            if direction.lowercased() == "desc" { words[index] = "-" + words[index] }
        }
        var order = try order(by: words, items)
        order.putsMissingLast = true
        return order
    }

    /// The `Link` header of a page that is one of several.
    private static func pageLinks(at page: Int, last: Int, query: QueryItems) -> [Header] {
        guard last > 1, page <= last else { return [] }
        let pages = [("first", 1), ("prev", page - 1), ("next", page + 1), ("last", last)].filter {
            (1...last).contains($0.1)
        }
        let links = pages.map { "<\(query.url(setting: "_page", to: String($0.1)))>; rel=\"\($0.0)\"" }
        return [Header("Link", Escaping.header.text(of: .string(links.joined(separator: ", "))))]
    }

    private func shown(_ entry: ItemTable.Entry, with relatives: [Relatives], _ items: LinkedItems) throws -> JSON {
        guard !relatives.isEmpty else { return try shown(entry, items) }
        let item = try items.expanded(entry.item).removing(shape.hidden + route.hidden)
        return try relatives.reduce(item) { item, relatives in
            let found = relatives.find(entry)
            try found.forEach(items.count)
            let values = found.map { JSON.number($0.text) }
            return item.setting(relatives.field, to: relatives.areChildren ? .array(values) : values.first)
        }
    }

    private func jsonServerReply(_ json: JSON, headers: [Header] = []) -> Reply {
        var reply = reply(200, .string("{{item}}")) { _ in json }
        reply.headers += headers
        return reply
    }
}
#endif
