#if HAS_ENGINE
extension Engine {
    /// The collections here and in the enclosing scopes, newest first.
    package var allStores: [ItemStore] { routes.withLock { $0.allStores } }

    /// The collections that no newer one has replaced.
    package var currentStores: [ItemStore] {
        var seen: Set<String> = []
        return allStores.filter { seen.insert($0.shape.url).inserted }
    }

    /// The newest collection with this URL, or else with this path.
    package func store(at url: String, among stores: [ItemStore]? = nil) -> ItemStore? {
        let stores = stores ?? allStores
        return stores.first { $0.shape.url == url } ?? stores.first { NormalURL.split(url: $0.shape.url).rest == url }
    }

    /// Reads a set's collections. It throws if two have one URL, or a link leads to none.
    package func makeStores(for stubs: Stubs, layer: Int = 0, replacing: Bool = false) throws -> [ItemStore] {
        let new = try stubs.collections.map { try ItemStore($0, layer: layer, in: self) }
        var seen: [String: ItemStore] = [:]
        for store in new {
            let url = try URLPattern(store.shape.url)
            if !store.shape.isFallback,
                let rival = seen.updateValue(store, forKey: (ignoresOrigin ? "" : url.normal.origin) + url.shape)
            {
                throw SeedbedError.invalid("the \(rival) and the \(store) are on one URL; keep one")
            }
            for link in store.shape.links
            where self.store(at: link.url, among: new + (replacing ? parent?.allStores ?? [] : allStores)) == nil {
                throw SeedbedError.invalid("the \(store) links to \(quoted(link.url)), which is no collection's URL")
            }
        }
        return new.filter { !$0.shape.isFallback } + new.filter(\.shape.isFallback)
    }
}
#endif
