import SeedbedEngine

extension StubNetwork {
    /// The items of a collection among this network's stubs, to read and change while the app runs.
    ///
    /// The collection is found by its URL, so `StubCollection<Post>("/posts")` also names one of a stub file.
    public func items<Item>(in collection: StubCollection<Item>) throws -> StoredItems<Item> {
        try StoredItems(collection, in: engine)
    }

    /// Adds a collection, which takes the place of an earlier one on its URL until it is removed.
    @discardableResult
    public func stub<Item>(_ collection: StubCollection<Item>) throws -> Handle { try stub(Stubs { collection }) }
}
