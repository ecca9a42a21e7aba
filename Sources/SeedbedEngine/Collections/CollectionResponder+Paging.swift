#if HAS_ENGINE
// Which part of a list an answer has, and how it tells of the next.
extension CollectionResponder {
    func page(for request: StubRequest) throws -> Reply {
        let (query, items, paging) = (QueryItems(of: request), LinkedItems(store), shape.paging)
        let list = try list(for: request, query: query, items)
        let size = try query.number(paging.size, from: 1) ?? paging.defaultSize
        var offset = try start(in: list, size: size, query: query, items)
        let end = try query.text(paging.sinceID).map { try self.offset(of: $0, in: list, items) } ?? list.count
        var limit = min(size, max(0, end - offset))
        if let id = try query.text(paging.beforeID) {
            let stop = min(end, try self.offset(of: id, in: list, items))
            offset = max(offset, stop - size)
            limit = max(0, stop - offset)
        }
        let entries = list.entries(from: offset, limit: limit)
        let hasMore = !entries.isEmpty && offset + entries.count < end
        let number = offset / size + paging.firstPage
        var next = JSON.null
        if hasMore, let last = entries.last, let kind = paging.start?.kind {
            switch kind {
            case .page: next = .integer(number + 1)
            case .offset: next = .integer(offset + entries.count)
            case .cursor: next = .string(cursor(after: last, in: list.order, items))
            case .afterID: next = last.item[shape.id] ?? .null
            }
        }
        let shownItems = JSON.array(try entries.map { try shown($0, items) })
        return reply(200, route.answer ?? shape.list) { slot in
            switch slot {
            case "items": return shownItems
            case "total": return .integer(list.count)
            case "hasMore": return .bool(hasMore)
            case "page": return .integer(number)
            case "offset": return .integer(offset)
            case "size": return .integer(size == .max ? list.count : size)
            case "next": return next
            default:
                guard let name = paging.start?.name, let value = next.scalarText else { return .null }
                return .string(query.url(setting: name, to: value, dropping: paging.beforeID))
            }
        }
    }

    /// How many items the request skips.
    private func start(in list: ItemList, size: Int, query: QueryItems, _ items: LinkedItems) throws -> Int {
        guard let (kind, name) = shape.paging.start else { return 0 }
        let first = shape.paging.firstPage
        switch kind {
        case .page: return try ((query.number(name, from: first) ?? first) - first) * size
        case .offset: return try query.number(name, from: 0) ?? 0
        case .cursor: return try query.text(name).map { list.offset(of: try position(after: $0, in: list.order)) } ?? 0
        case .afterID: return try query.text(name).map { try offset(of: $0, isIncluded: true, in: list, items) } ?? 0
        }
    }

    /// How many items stand before the one with `id`. In an order by id, there need be no such item.
    private func offset(of id: String, isIncluded: Bool = false, in list: ItemList, _ items: LinkedItems) throws -> Int
    {
        let order = list.order
        if let (item, serial) = store.table.lastSeen(id) {
            return list.offset(
                of: order.position(items.values(of: item, in: order), serial: serial + (isIncluded ? 1 : 0)))
        }
        guard order.keys.first?.field == shape.id, let value = JSON(id, like: store.table.ids.specimen ?? .null) else {
            throw SeedbedError.invalid("there is no item with the id \(quoted(id)) to page from")
        }
        return list.offset(of: order.position([value], serial: 0))
    }

    /// A cursor is a position in an order, and so holds after its item has gone. It is safe in a URL as it is.
    private func cursor(after entry: ItemTable.Entry, in order: ItemOrder, _ items: LinkedItems) -> String {
        let parts =
            [.string(order.text), .integer(entry.serial), .string(entry.id)] + items.values(of: entry.item, in: order)
        return String(
            Data(JSON.array(parts).compactText().utf8).base64EncodedString().compactMap {
                $0 == "=" ? nil : $0 == "+" ? "-" : $0 == "/" ? "_" : $0
            })
    }

    private func position(after cursor: String, in order: ItemOrder) throws -> ItemOrder.Position {
        guard let parts = base64Decoded(cursor).flatMap({ JSON(parsing: $0) })?.elements,
            parts.count == order.keys.count + 3,
            parts[0].string == order.text, var serial = Int(parts[1].scalarText ?? ""), serial < .max
        else { throw SeedbedError.invalid("\(quoted(cursor)) is no cursor that this list gave in this order") }
        // The item may have a new serial. One that was deleted and made again is another item.
        if let entry = store.table[parts[2].string], entry.firstSerial <= serial { serial = entry.serial }
        return order.position(Array(parts[3...]), serial: serial + 1)
    }
}
#endif
