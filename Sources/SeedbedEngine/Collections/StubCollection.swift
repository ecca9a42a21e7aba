#if HAS_ENGINE
/// A list that remembers: it answers `GET` and `POST` at its URL, and `GET`, `PUT`, `PATCH` and `DELETE` for each item.
///
/// ```swift
/// let todos = StubCollection("/todos", items: [Todo(id: 1, title: "Milk")])
/// try await withStubs(Stubs { todos }) { network in
///     try await model.add("Bread")
///     #expect(try network.items(in: todos).count == 2)
/// }
/// ```
///
/// A request that would store what `Item` cannot decode gets a 400, and fails the test at the collection's line.
///
/// Stubs go before it, so one stub overrides one route. A mistake is thrown where it is used, with its line.
public struct StubCollection<Item: Codable>: Sendable {
    let url: String
    let encoder: JSONEncoder?
    let decoder: JSONDecoder?
    private let site: CallSite
    /// Its keys in a stub file, given an encoder.
    private var keys: [@Sendable (JSONEncoder?) throws -> JSON]
    private var routes: [Result<JSON, any Error>] = []

    /// A collection that starts with `items`.
    ///
    /// - Parameters:
    ///   - url: The list's URL, or its path on any host. A `{name}` in it is a field of the items.
    ///   - items: The first items.
    ///   - id: The field of an item's id, as it is in JSON.
    ///   - encoder: Encodes the items. Without it, the set's encoder does.
    ///   - decoder: Decodes what the app writes, and the items for ``StoredItems``. Without it, keys and dates follow the
    ///     encoder.
    ///   - file: The file to show a mistake in.
    ///   - line: The line to show a mistake at.
    public init(
        _ url: String, items: [Item] = [], id: String = "id", encoder: JSONEncoder? = nil, decoder: JSONDecoder? = nil,
        file: StaticString = #filePath, line: UInt = #line
    ) {
        (self.url, self.encoder, self.decoder, site) = (url.trimmed, encoder, decoder, CallSite(file, line))
        // The items need not be `Sendable`. They are only read, when a network takes the collection.
        nonisolated(unsafe) let first: any Encodable = items
        // With no item to go by, the model tells which kind of id a new one needs.
        let specimen = items.isEmpty ? (Item.self as? any Identifiable.Type).flatMap { idSpecimen(of: $0) } : nil
        keys = [
            { encoder in
                .fields([
                    "url": .string(url), "id": .string(id), "items": try JSON(encoding: first, with: encoder),
                    "defaults": specimen.map { .object([JSON.Member(id, $0)]) },
                ])
            }
        ]
    }

    /// Gives a new item the fields that its request leaves out. Text may hold a template's placeholders.
    ///
    /// ```swift
    /// posts.defaults(["likes": 0, "createdAt": "{{now}}"])
    /// ```
    public func defaults(_ fields: [String: Any?]) -> Self { setting("defaults", fields) }

    /// Takes these query items, each of which keeps the items whose field of that name equals it.
    public func filters(_ fields: String...) -> Self {
        setting("filters", Dictionary(fields.map { ($0, $0) }) { $1 })
    }

    /// Takes a query item that keeps the items whose `field` equals it, or holds it if it is a list.
    public func filter(_ name: String, by field: String) -> Self { setting("filters", [name: field]) }

    /// Lists the items by a field, descending after `-`. Commas separate several.
    public func order(_ fields: String) -> Self { setting("order", fields) }

    /// Takes a query item in which a request names another order.
    public func sort(_ name: String) -> Self { setting("sort", name) }

    /// Pages by number, from `firstPage`, which is 0 or 1. `page` and `size` are the names of query items.
    public func paging(page: String, size: String? = nil, defaultSize: Int = 20, firstPage: Int = 1) -> Self {
        let first: Int? = firstPage == 1 ? nil : firstPage
        return setting(
            "paging", ["page": page, "size": size, "defaultSize": defaultSize, "firstPage": first] as [String: Any?])
    }

    /// Pages by the number of items to skip. `offset` and `size` are the names of query items.
    public func paging(offset: String, size: String? = nil, defaultSize: Int = 20) -> Self {
        setting("paging", ["offset": offset, "size": size, "defaultSize": defaultSize] as [String: Any?])
    }

    /// Pages by a cursor, which holds while items come and go. `cursor` and `size` are the names of query items.
    public func paging(cursor: String, size: String? = nil, defaultSize: Int = 20) -> Self {
        setting("paging", ["cursor": cursor, "size": size, "defaultSize": defaultSize] as [String: Any?])
    }

    /// Pages by an item's id. Each string is the name of a query item.
    ///
    /// ```swift
    /// statuses.order("-id").paging(afterID: "max_id", beforeID: "min_id", sinceID: "since_id", size: "limit")
    /// ```
    ///
    /// - Parameters:
    ///   - afterID: Asks for the items that follow that one in the list.
    ///   - beforeID: Asks for the items just before that one.
    ///   - sinceID: Asks for the list's first items, up to that one.
    ///   - size: Gives the most items of a page.
    ///   - defaultSize: The most items of a page if the request does not say.
    /// - Returns: The collection with those pages.
    public func paging(
        afterID: String, beforeID: String? = nil, sinceID: String? = nil, size: String? = nil, defaultSize: Int = 20
    ) -> Self {
        let keys: [String: Any?] = [
            "afterID": afterID, "beforeID": beforeID, "sinceID": sinceID, "size": size, "defaultSize": defaultSize,
        ]
        return setting("paging", keys)
    }

    /// Puts an item in an envelope, where that has `{{item}}`. A request's body may come in it or bare.
    public func item(_ envelope: [String: Any?]) -> Self { setting("item", envelope) }

    /// Puts a list in an envelope, where that has `{{items}}`.
    ///
    /// ```swift
    /// posts.list(["posts": "{{items}}", "total": "{{total}}", "next": "{{next}}"])
    /// ```
    ///
    /// There are also `{{nextURL}}`, `{{hasMore}}`, `{{page}}`, `{{offset}}` and `{{size}}`.
    public func list(_ envelope: [String: Any?]) -> Self { setting("list", envelope) }

    /// Gives the collection's own 400, 404, 409 or 507 this body, in which `{{message}}` is the cause.
    public func error(_ status: Int, json envelope: [String: Any?]) -> Self {
        setting("errors", [String(status): envelope])
    }

    /// Shows in `field` the item of another collection, as it is at each answer.
    ///
    /// ```swift
    /// posts.link("author", to: users, by: "authorId")
    /// ```
    ///
    /// The field `by`, or else `field` itself, holds that item's id, the item, or a list of either.
    public func link<Other>(_ field: String, to other: StubCollection<Other>, by: String? = nil) -> Self {
        setting("links", [field: ["url": other.url, "by": by ?? field]])
    }

    /// Follows links this deep in the collection's answers, from 1 to 5. At 2, the default, a comment shows its post
    /// and the post's author.
    public func linkDepth(_ depth: Int) -> Self { setting("linkDepth", depth) }

    /// Keeps these fields out of answers, as a server does a password.
    public func hidden(_ fields: String...) -> Self { setting("hidden", fields) }

    /// Drops these fields from requests, so that only the defaults and the test set them.
    public func ignored(_ fields: String...) -> Self { setting("ignored", fields) }

    /// Has only these of the usual routes. Requests for the others are misses.
    public func only(_ actions: CollectionAction...) -> Self { setting("only", actions.map(\.name)) }

    /// Adds a route to the same items, or without `request`, changes the usual route of an action.
    ///
    /// ```swift
    /// posts.route(.list, "GET /users/{authorId}/posts").route(.delete, status: 200, json: ["deleted": true])
    /// ```
    ///
    /// - Parameters:
    ///   - action: What the route does.
    ///   - request: Its method and URL. For one item, the last `{name}` is the id. Each other is a field.
    ///   - status: The status of its answer.
    ///   - json: The envelope of its answer, which may also hold `{{item.FIELD}}`.
    ///   - headers: The headers of its answer, with the envelope's placeholders.
    /// - Returns: The collection with that route.
    public func route(
        _ action: CollectionAction, _ request: String? = nil, status: Int? = nil, json: [String: Any?]? = nil,
        headers: [String: String] = [:]
    ) -> Self {
        let route = Result {
            JSON.fields([
                "does": .string(action.name), "request": request.map(JSON.string), "status": status.map(JSON.integer),
                "json": try json.map { try JSON(literal: $0) }, "headers": try JSON(literal: headers),
            ])
        }
        var copy = self
        copy.routes.append(route)
        return copy
    }

    private func setting(_ key: String, _ value: Any) -> Self {
        nonisolated(unsafe) let value = value
        var copy = self
        copy.keys.append { encoder in
            .object([JSON.Member(key, try Stubs.$currentEncoder.withValue(encoder) { try JSON(literal: value) })])
        }
        return copy
    }

    var declaration: CollectionDeclaration {
        var declaration = CollectionDeclaration(source: .code(site)) { [keys, routes, encoder] setEncoder in
            let start = JSON.fields(["routes": routes.isEmpty ? nil : .array(try routes.map { try $0.get() })])
            return Data(try keys.reduce(start) { try $1(encoder ?? setEncoder).over($0) }.compactText().utf8)
        }
        // It captures only the type, which need not be `Sendable`.
        nonisolated(unsafe) let decode: (JSONDecoder, Data) throws -> Void = { _ = try $0.decode(Item.self, from: $1) }
        let name = "\(Item.self)"
        declaration.checkType = { [encoder, decoder] item, setCoding in
            let coding = JSONCoding(encoder: encoder, decoder: decoder).inside(setCoding)
            guard coding.decoder != nil || coding.encoder?.isReversible != false else { return }
            do {
                try decode(coding.decoder ?? JSONDecoder(reversing: coding.encoder), Data(item.compactText().utf8))
            } catch {
                let cause = (error as? DecodingError)?.cause ?? "\(error)"
                throw SeedbedError.invalid(
                    "the item is no \(name), as \(cause); if the request is right, give the collection defaults or a decoder"
                )
            }
        }
        return declaration
    }
}

/// What a route of a ``StubCollection`` does.
public struct CollectionAction: Sendable, Hashable {
    let name: String

    /// Gives the items.
    public static let list: CollectionAction = CollectionAction(name: "list")
    /// Gives one item.
    public static let read: CollectionAction = CollectionAction(name: "read")
    /// Adds an item.
    public static let create: CollectionAction = CollectionAction(name: "create")
    /// Puts the body in an item's place, as `PUT` does.
    public static let replace: CollectionAction = CollectionAction(name: "replace")
    /// Applies the body as a merge patch (RFC 7396), as `PATCH` does.
    public static let patch: CollectionAction = CollectionAction(name: "patch")
    /// Lays the body over an item, and keeps a `null` as a value.
    public static let merge: CollectionAction = CollectionAction(name: "merge")
    /// Removes an item.
    public static let delete: CollectionAction = CollectionAction(name: "delete")
}

extension StubsBuilder {
    /// One collection.
    public static func buildExpression<Item>(_ collection: StubCollection<Item>) -> Stubs {
        var stubs = Stubs()
        stubs.collections = [collection.declaration]
        return stubs
    }
}

private func idSpecimen<Model: Identifiable>(of _: Model.Type) -> JSON? {
    if Model.ID.self == UUID.self || Model.ID.self == UUID?.self { return .string("{{uuid}}") }
    return Model.ID.self == String.self || Model.ID.self == String?.self ? .string("1") : nil
}
#endif
