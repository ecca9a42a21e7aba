#if HAS_ENGINE
/// A collection in an engine.
///
/// One step, such as answering a request, can read and change several linked collections. So whoever starts a step
/// takes `lock` for all of it, which makes the store `Sendable`.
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

    // MARK: Items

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

    /// Throws if the collection has a Swift type, and that cannot decode the item. A type may hold a link as its id, so
    /// it is enough that it decodes the item without its links.
    package func checkType(of item: JSON) throws {
        guard let check = declaration.checkType else { return }
        let coding = JSONCoding(encoder: declaration.encoder, decoder: declaration.decoder)
        do {
            try check(linked(item), coding)
        } catch {
            let byID = links.reduce(item) { item, link in
                item[link.field].map { item.setting(link.field, to: link.ids(in: $0)) } ?? item
            }
            guard shape.links.isEmpty || (try? check(byID, coding)) == nil else { return }
            throw brokenLink(in: item).map(SeedbedError.invalid) ?? error
        }
    }

    /// Says which of an item's links names an item that is not there, if one does.
    func brokenLink(in item: JSON) -> String? {
        for link in links {
            let ids = link.reference(in: item).flatMap(link.ids)?.flattenedValues.compactMap(\.scalarText) ?? []
            guard let id = ids.first(where: { link.target.table[$0] == nil }) else { continue }
            return "its \(shortened(link.field)) is \(quoted(id)), which the \(link.target) does not have; add that "
                + "item, or make the property optional"
        }
        return nil
    }

    /// Fails the test at the collection's line.
    func report(_ problem: String) {
        let site = RequestPattern(method: nil, url: "", source: declaration.source).site
        engine?.note(printable(problem), at: site)
    }
}
#endif
