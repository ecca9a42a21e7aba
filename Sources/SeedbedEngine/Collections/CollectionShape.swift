#if HAS_ENGINE
/// All that a collection says besides its items.
package struct CollectionShape: Sendable {
    enum Action: String {
        case list, read, create, replace, patch, merge, delete
    }

    /// One method and URL of the collection, and how it answers.
    struct Route {
        var action = Action.list
        var pattern: RequestPattern?
        var status: Int?
        /// The envelopes of the answer and of the request, if they are not the collection's.
        var answer: JSON?
        var body: JSON?
        var headers: [JSON.Member] = []
        var errors: JSON?
        var hidden: [String] = []
        /// The field that each name of a form stands for.
        var form: [(name: String, field: String)]?
        /// The `{name}`s that are fields, and the one that is the id.
        var fields: [String] = []
        var idName: String?
    }

    /// How a request picks a page. The strings are names of query items.
    struct Paging {
        enum Kind: String {
            case page, offset, cursor, afterID
        }

        var start: (kind: Kind, name: String)?
        var size: String?
        var defaultSize = Int.max
        var firstPage = 1
        /// Each gives an item that the page ends before. With `beforeID` the page is the nearest to that item, and with
        /// `sinceID` the first.
        var beforeID: String?
        var sinceID: String?

        var queryItems: [String] { [start?.name, size, beforeID, sinceID].compactMap { $0 } }
    }

    /// What a collection needs in order to answer as json-server does.
    struct JSONServer {
        var version = 0
        /// What one item is called, as in `post`.
        var singular = ""
    }

    package var url = ""
    package var id = "id"
    /// The `{name}`s of `url`.
    var fields: [String] = []
    var defaults: [JSON.Member] = []
    var filters: [(name: String, field: String)] = []
    var order = ItemOrder("")
    var sort: String?
    var paging = Paging()
    var item = JSON.string("{{item}}")
    var list = JSON.string("{{items}}")
    var errors: JSON?
    var links: [(field: String, url: String, by: String)] = []
    var linkDepth = 2
    var hidden: [String] = []
    var ignored: [String] = []
    var allowsExtraQuery = false
    var isFallback = false
    /// Whether the URL is that of the only item, and not of a list.
    var isSingle = false
    var jsonServer: JSONServer?
    var routes: [Route] = []

    /// The query items that a request for the list may have.
    var queryItems: [String] { filters.map(\.name) + [sort].compactMap { $0 } + paging.queryItems }

    /// The fields that hold the id of the item, of a parent or of a linked item.
    var idFields: Set<String> { Set([id] + fields + routes.flatMap(\.fields) + links.flatMap { [$0.field, $0.by] }) }

    /// Whether other collections' items have a say in the order.
    var ordersByLink: Bool {
        let heads = order.keys.map { $0.field.cut(at: ".").before }
        return links.contains { heads.contains($0.field) || heads.contains($0.by) }
    }

    /// Adds the usual REST route for each of `actions`. A declared route that has no pattern stands for the usual route
    /// of its action, and gives it its status, headers and envelopes.
    mutating func addUsualRoutes(for actions: [Action]) throws {
        let methods: [Action: String] = [
            .create: "POST", .replace: "PUT", .patch: "PATCH", .merge: "PATCH", .delete: "DELETE",
        ]
        let itemURL = url + (url.hasSuffix("/") ? "" : "/") + (fields.contains("id") ? "{item}" : "{id}")
        let changed = routes.filter { $0.pattern == nil }
        let added = routes.filter { $0.pattern != nil }
        routes = []
        for var route in actions.filter({ !changed.map(\.action).contains($0) }).map({ Route(action: $0) }) + changed {
            let isForAll = isSingle || route.action == .list || route.action == .create
            for url in isForAll ? [url] : url.hasSuffix("/") ? [itemURL + "/", itemURL] : [itemURL] {
                route.pattern = RequestPattern(method: methods[route.action] ?? "GET", url: url, source: .named(""))
                routes.append(route)
            }
        }
        // Of two equal routes the later answers.
        routes += added
        for (index, route) in routes.enumerated() {
            var names = try route.pattern?.compiled().parameterNames ?? []
            if !isSingle && route.action != .list && route.action != .create {
                guard !names.isEmpty else {
                    throw SeedbedError.invalid("the route to \(route.action) an item needs an {id}")
                }
                routes[index].idName = names.removeLast()
            }
            guard !names.contains(id) else {
                throw SeedbedError.invalid(
                    "{\(id)} would be the items' own id; name it after its field, as in {postId}")
            }
            routes[index].fields = names
        }
    }
}
#endif
