#if HAS_ENGINE
/// A collection in an engine. It is `Sendable` because `lock` guards `table`.
package final class ItemStore: @unchecked Sendable, CustomStringConvertible {
    package var table: ItemTable
    package let shape: CollectionShape
    package let declaration: CollectionDeclaration
    /// An engine's stores share it, so that one step can span several.
    package let lock: NSRecursiveLock
    package let description: String
    let layer: Int
    private(set) weak var engine: Engine?

    init(_ declaration: CollectionDeclaration, layer: Int, in engine: Engine) throws {
        var source = RequestPattern(method: nil, url: "", source: declaration.source).sourceText
        let place = "the collection at " + source
        do {
            table = try JSONReader.read(declaration.text(declaration.encoder), name: nil) {
                try StubReader($0, sourceName: "", folder: nil).collection(source: &source)
            }
        } catch {
            throw SeedbedError.wrapping(
                (error as? JSONReader.Problem).map { SeedbedError($0.code, $0.cause) } ?? error, in: place)
        }
        (shape, self.declaration, self.layer, lock) = (table.shape, declaration, layer, engine.itemLock)
        self.engine = engine
        description = "collection \(masked(url: table.shape.url)) (\(printable(source)))"
    }

    /// A stub for each route.
    package var stubs: [Stub] {
        get throws {
            try shape.routes.compactMap { route in
                guard var stub = route.pattern.map({ Stub($0) }) else { return nil }
                (stub.pattern.source, stub.isFallback) = (declaration.source, shape.isFallback)
                stub.pattern.collectionItems = Set(
                    route.action == .list ? shape.queryItems.map { percentEncoded($0) } : [])
                try stub.response.answer(with: CollectionResponder(store: self, route: route))
                return shape.allowsExtraQuery || declaration.allowsExtraQuery
                    ? stub.requiring(QueryCondition(fields: [])) : stub
            }
        }
    }

    // MARK: Under the lock

    /// The first items in the collection's order.
    package func entries(limit: Int = .max) -> [ItemTable.Entry] {
        let candidates =
            shape.ordersByLink
            ? Array(table.entries.values) : table.lists.values.flatMap { $0.entries(from: 0, limit: limit) }
        return LinkedItems(self).list(of: candidates, in: shape.order).entries(from: 0, limit: limit)
    }

    /// The item with the items that it links to, and with the hidden fields of all.
    package func linked(_ item: JSON) throws -> JSON { try LinkedItems(self, keepsHidden: true).expanded(item) }

    /// Puts `items` in place of all. If it throws, nothing has changed.
    package func replaceItems(with items: [JSON]) throws {
        table = try table.replacing(entries(), with: items)
    }

    /// Throws if the collection has a Swift type, and that decodes the item neither with its links nor as it is.
    package func checkType(of item: JSON) throws {
        guard let check = declaration.checkType else { return }
        do {
            try check(linked(item), JSONCoding(encoder: declaration.encoder, decoder: declaration.decoder))
        } catch {
            if shape.links.isEmpty
                || (try? check(item, JSONCoding(encoder: declaration.encoder, decoder: declaration.decoder))) == nil
            {
                throw error
            }
        }
    }

    /// Fails the test at the collection's line.
    func report(_ problem: String) {
        let site = RequestPattern(method: nil, url: "", source: declaration.source).site
        engine?.note(printable(problem), at: site)
    }
}

extension Engine {
    /// The collections here and in the enclosing scopes, newest first.
    package var allStores: [ItemStore] { lock.withLock { chain.flatMap(\.stores) } }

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
            where self.store(at: link.url, among: new + (replacing ? outer.first?.allStores ?? [] : allStores)) == nil {
                throw SeedbedError.invalid("the \(store) links to \(quoted(link.url)), which is no collection's URL")
            }
        }
        return new.filter { !$0.shape.isFallback } + new.filter(\.shape.isFallback)
    }
}
#endif
