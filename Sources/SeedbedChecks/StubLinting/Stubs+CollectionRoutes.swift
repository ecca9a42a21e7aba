import SeedbedEngine

extension Stubs {
    /// A stub for each route of the collections, to look at and not to install.
    package var collectionRoutes: [Stub] {
        get throws { try Engine(unmatched: .fail).makeStores(for: self).flatMap { try $0.stubs } }
    }
}
