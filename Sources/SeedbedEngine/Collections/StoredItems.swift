#if HAS_ENGINE
/// The items that a running network holds for a ``StubCollection``. Each call is atomic.
///
/// ```swift
/// let stored = try network.items(in: posts)
/// try stored.add(Post(id: 9, title: "From another user"))
/// try stored.update(9) { $0.likes += 1 }
/// #expect(try stored.all.map(\.title) == ["Hello", "From another user"])
/// ```
///
/// An id is a number, text, a `UUID`, or anything else that encodes as one of those.
public struct StoredItems<Item: Codable>: Sendable {
    private let collection: StubCollection<Item>
    private let engine: Engine

    package init(_ collection: StubCollection<Item>, in engine: Engine) throws {
        (self.collection, self.engine) = (collection, engine)
        try withStore { _ in }
    }

    /// The items, in the collection's order, with their hidden fields.
    public var all: [Item] {
        get throws { try withStore { store in try store.entries().map { try decoded($0.item, in: store) } } }
    }

    /// How many items there are.
    public var count: Int { get throws { try withStore { $0.table.entries.count } } }

    /// The item with `id`, or `nil`.
    public subscript(id: some Encodable) -> Item? {
        get throws { try withStore { store in try store.table[text(of: id)].map { try decoded($0.item, in: store) } } }
    }

    /// Adds an item over the collection's defaults, and returns it. One without an id gets one. It throws if the id is
    /// taken.
    @discardableResult
    public func add(_ item: Item) throws -> Item { try add { try encoded(item, in: $0) } }

    /// Adds an item that has these fields, and the defaults and an id for the rest.
    ///
    /// ```swift
    /// try stored.add(json: ["title": "From another user"])
    /// ```
    @discardableResult
    public func add(json fields: [String: Any?]) throws -> Item {
        try add { store in try Stubs.$currentEncoder.withValue(encoder(in: store)) { try JSON(literal: fields) } }
    }

    /// Changes the item with `id`, and returns it. The id stays, and so do fields that `Item` lacks. It throws if there
    /// is no such item.
    ///
    /// No request sees any collection while `change` runs, so it can use other items in the same step.
    @discardableResult
    public func update(_ id: some Encodable, _ change: (inout Item) throws -> Void) throws -> Item {
        try withStore { store in
            let id = try text(of: id)
            var item = try decoded(entry(id, in: store).item, in: store)
            let whole = try encoded(item, in: store)
            try change(&item)
            let before = store.referringByID(whole)
            let after = store.referringByID(store.followingLinkedItems(in: try encoded(item, in: store), from: whole))
            let stored = try entry(id, in: store).item
            let changed = stored.keeping([store.shape.id]).over(stored.applying(changeFrom: before, to: after))
            return try decoded(store.table.put(changed, isNew: false).item, in: store)
        }
    }

    /// Changes the item with `id`, and gives what a request for it gets: the item in its envelope, or a 404.
    ///
    /// ```swift
    /// Stub.post("/posts/{id}/like").respond { request in
    ///     try request.items(in: posts).respond(with: request.pathParameters["id"]) { $0.likes += 1 }
    /// }
    /// ```
    public func respond(with id: some Encodable, _ change: (inout Item) throws -> Void = { _ in }) throws
        -> StubResponse
    {
        try withStore { store in
            if store.table[try text(of: id)] != nil { try update(id, change) }
            return try store.response(for: text(of: id))
        }
    }

    /// Removes the item with `id`. It throws if there is none.
    public func remove(_ id: some Encodable) throws {
        try withStore { store in
            let id = try text(of: id)
            _ = try entry(id, in: store)
            store.table.remove(id)
        }
    }

    /// Puts `items` in place of all the present ones. If it throws, nothing has changed.
    public func replace(with items: [Item]) throws {
        try withStore { store in
            let items = try items.map { try encoded($0, in: store) }
            try store.replaceItems(with: items)
        }
    }

    private func add(_ make: (ItemStore) throws -> JSON) throws -> Item {
        try withStore { store in
            let item = try store.completed(make(store), for: nil)
            let added = try decoded(item, in: store)
            try store.table.put(item)
            return added
        }
    }

    /// A reset makes new stores, so each call looks for its own.
    private func withStore<Value>(_ body: (ItemStore) throws -> Value) throws -> Value {
        guard let store = engine.store(at: collection.url) else {
            let known = engine.allStores.map(\.shape.url)
            let fix =
                known.isEmpty
                ? "Add it to the stubs." : "Nearest: \(masked(url: nearest(to: collection.url, among: known)))"
            throw SeedbedError.invalid("This network has no collection at \(masked(url: collection.url)). \(fix)")
        }
        return try store.lock.withLock { try body(store) }
    }

    private func entry(_ id: String, in store: ItemStore) throws -> ItemTable.Entry {
        guard let entry = store.table[id] else { throw SeedbedError.invalid("The \(store) has no item \(quoted(id)).") }
        return entry
    }

    private func text(of id: some Encodable) throws -> String { try JSON(encoding: id, with: nil).scalarText ?? "" }

    private func encoder(in store: ItemStore) -> JSONEncoder? { collection.encoder ?? store.declaration.encoder }

    private func encoded(_ item: Item, in store: ItemStore) throws -> JSON {
        try JSON(encoding: item, with: encoder(in: store))
    }

    private func decoded(_ item: JSON, in store: ItemStore) throws -> Item {
        do {
            let setDecoder = collection.encoder == nil ? store.declaration.decoder : nil
            let decoder = collection.decoder ?? setDecoder ?? JSONDecoder(reversing: encoder(in: store))
            return try decoder.decode(Item.self, from: Data(store.linked(item).compactText().utf8))
        } catch {
            let id = quoted(item[store.shape.id]?.scalarText ?? "")
            let fix = store.brokenLink(in: item) ?? "give the collection defaults or a decoder"
            throw SeedbedError.invalid("The item \(id) of the \(store) is no \(Item.self); \(fix). \(error)")
        }
    }
}

extension StubRequest {
    /// The items of a collection, in the network whose closure is answering. It throws outside such a closure.
    public func items<Item>(in collection: StubCollection<Item>) throws -> StoredItems<Item> {
        guard let engine = Engine.answering else {
            throw SeedbedError.invalid("A request has items only in a respond closure. Use the network's items(in:).")
        }
        return try StoredItems(collection, in: engine)
    }
}
#endif
