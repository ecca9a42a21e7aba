#if HAS_ENGINE
extension StubReader {
    private static let collectionKeys = [
        "url", "items", "id", "defaults", "filters", "order", "sort", "paging", "item", "list", "errors", "links",
        "linkDepth", "hidden", "ignored", "routes", "only", "single", "jsonServer", "extraQuery", "fallback", "source",
    ]
    private static let listSlots = ["items", "total", "next", "nextURL", "hasMore", "page", "offset", "size"]

    /// Reads and checks one of a file's `collections`.
    func collectionDeclaration() throws -> CollectionDeclaration {
        let start = try json.start()
        var source = source(at: start)
        _ = try collection(source: &source)
        json.offset = start
        let text = try json.compact()
        return CollectionDeclaration(source: .named(source)) { _ in text }
    }

    func collection(source: inout String) throws -> ItemTable {
        let start = try json.start()
        var shape = CollectionShape()
        var items: [(position: Int, item: JSON)] = []
        var usual: [CollectionShape.Action]?
        try fields(Self.collectionKeys) { key in
            switch key {
            case "url":
                shape.url = try json.string().trimmed
                shape.fields = try URLPattern(shape.url).parameterNames
                guard !shape.url.hasBytes("?"), !shape.url.hasBytes("#") else {
                    throw SeedbedError.invalid("a collection's URL has no query; name its items in \"filters\"")
                }
            case "items": try json.array { items.append((try json.start(), try json.tree())) }
            case "id": shape.id = try json.string()
            case "defaults":
                shape.defaults = try members()
                for member in shape.defaults { _ = try member.value.template() }
            case "filters": shape.filters = try renames()
            case "order": shape.order = ItemOrder(try json.string())
            case "sort": shape.sort = try json.string()
            case "paging": shape.paging = try paging()
            case "item": shape.item = try json.tree().checked(for: ["item"], isRequired: true)
            case "list": shape.list = try json.tree().checked(for: Self.listSlots, isRequired: true)
            case "errors": shape.errors = try errors()
            case "links": try json.object { field, _ in shape.links.append(try link(field)) }
            case "linkDepth":
                shape.linkDepth = try integer()
                guard (1...Limits.linkDepth).contains(shape.linkDepth) else {
                    throw SeedbedError.invalid("links are followed from 1 to \(Limits.linkDepth) deep")
                }
            case "single": shape.isSingle = try json.bool()
            case "jsonServer": shape.jsonServer = try jsonServer()
            case "hidden": shape.hidden = try names()
            case "ignored": shape.ignored = try names()
            case "routes": try json.array { shape.routes.append(try route()) }
            case "only": usual = try list(of: action)
            case "extraQuery": shape.allowsExtraQuery = try allowsExtraQuery()
            case "fallback": shape.isFallback = try json.bool()
            default: source = try json.string()
            }
        }
        guard !shape.url.isEmpty else { throw json.problem("the key \"url\" is missing", at: start) }
        guard Set(shape.queryItems).count == shape.queryItems.count else {
            throw json.problem(
                "a query item has two meanings; give filters, sort and paging different names", at: start)
        }
        guard !shape.isSingle || items.count == 1 else {
            throw json.problem("a collection that is \"single\" has just one item; give it in \"items\"", at: start)
        }
        let actions: [CollectionShape.Action] =
            usual ?? (shape.isSingle ? [.read, .replace, .patch] : [.list, .read, .create, .replace, .patch, .delete])
        try located(at: start) { try shape.addUsualRoutes(for: actions) }
        shape.order = ItemOrder(shape.order.text, idFields: shape.idFields)
        var table = ItemTable(shape)
        for (position, item) in items { try located(at: position) { try table.put(item) } }
        return table
    }

    private func paging() throws -> CollectionShape.Paging {
        var paging = CollectionShape.Paging(defaultSize: 20)
        var kind: String?
        let keys = ["size", "page", "offset", "cursor", "afterID", "beforeID", "sinceID", "firstPage", "defaultSize"]
        try fields(keys) { key in
            switch key {
            case "size": paging.size = try json.string()
            case "beforeID": paging.beforeID = try json.string()
            case "sinceID": paging.sinceID = try json.string()
            case "firstPage":
                paging.firstPage = try integer()
                guard (0...1).contains(paging.firstPage) else { throw SeedbedError.invalid("the first page is 0 or 1") }
            case "defaultSize":
                paging.defaultSize = try integer()
                guard paging.defaultSize > 0 else { throw SeedbedError.invalid("a page has at least 1 item") }
            default:
                try setExclusiveKey(&kind, for: key)
                let name = try json.string()
                paging.start = CollectionShape.Paging.Kind(rawValue: key).map { ($0, name) }
            }
        }
        guard paging.start?.kind == .afterID || paging.beforeID == nil && paging.sinceID == nil else {
            throw SeedbedError.invalid("\"beforeID\" and \"sinceID\" go with \"afterID\"; add it")
        }
        return paging
    }

    private func jsonServer() throws -> CollectionShape.JSONServer {
        var server = CollectionShape.JSONServer()
        try fields(["version", "singular"]) { key in
            if key == "version" { server.version = try integer() } else { server.singular = try json.string() }
        }
        guard (0...1).contains(server.version) else { throw SeedbedError.invalid("json-server's version is 0 or 1") }
        return server
    }

    private func route() throws -> CollectionShape.Route {
        let start = try json.start()
        var route = CollectionShape.Route()
        var hasAction = false
        try fields(["does", "request", "status", "json", "headers", "body", "form", "hidden", "errors"]) { key in
            switch key {
            case "does": (route.action, hasAction) = (try action(), true)
            case "request": route.pattern = RequestPattern(route: try json.string(), source: .named(""))
            case "status": route.status = try integer()
            case "json": route.answer = try json.tree()
            case "headers": route.headers = try members()
            case "body": route.body = try json.tree().checked(for: ["item"], isRequired: true)
            case "form": route.form = try renames()
            case "hidden": route.hidden = try names()
            default: route.errors = try errors()
            }
        }
        guard hasAction else { throw json.problem("the key \"does\" is missing", at: start) }
        try located(at: start) {
            let headers = route.headers.map { Header($0.key, $0.value.scalarText ?? "") }
            try Reply(status: route.status ?? 200, headers: headers).validate()
            _ = try JSON.array([route.answer ?? .null, .object(route.headers)])
                .checked(for: route.action == .list ? Self.listSlots : ["item"], isRequired: false)
        }
        return route
    }

    private func action() throws -> CollectionShape.Action {
        let name = try json.string()
        if let action = CollectionShape.Action(rawValue: name) { return action }
        throw SeedbedError.invalid(
            "a route does list, read, create, replace, patch, merge or delete, not \(quoted(name))")
    }

    private func link(_ field: String) throws -> (field: String, url: String, by: String) {
        guard try json.peek() == ASCII.openBrace else { return (field, try json.string(), field) }
        var (url, by) = ("", field)
        try fields(["url", "by"]) { if $0 == "url" { url = try json.string() } else { by = try json.string() } }
        return (field, url, by)
    }

    private func errors() throws -> JSON {
        var bodies: [JSON.Member] = []
        try fields(["400", "404", "409", "507", "type"]) { bodies.append(JSON.Member($0, try json.tree())) }
        return try JSON.object(bodies).checked(for: ["message"], isRequired: false)
    }

    private func members() throws -> [JSON.Member] {
        var members: [JSON.Member] = []
        try json.object { key, _ in members.append(JSON.Member(key, try json.tree())) }
        return members
    }

    /// Names that are their fields' too, or an object that gives each name's field.
    private func renames() throws -> [(name: String, field: String)] {
        guard try json.peek() == ASCII.openBrace else { return try names().map { ($0, $0) } }
        var pairs: [(name: String, field: String)] = []
        try json.object { name, _ in pairs.append((name, try json.string())) }
        return pairs
    }
}
#endif
