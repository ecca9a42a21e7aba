#if HAS_ENGINE
/// Items in order. They lie in blocks, so that adding or removing one moves few others.
struct ItemList {
    typealias Row = (position: ItemOrder.Position, entry: ItemTable.Entry)

    let order: ItemOrder
    /// Only a sole block may be empty.
    private var blocks: [[Row]]
    private(set) var count: Int

    init(_ rows: [Row] = [], order: ItemOrder) {
        (self.order, blocks, count) = (order, [rows.sorted { order.precedes($0.position, $1.position) }], rows.count)
    }

    mutating func insert(_ row: Row) {
        let (block, index) = place(of: row.position)
        blocks[block].insert(row, at: index)
        count += 1
        guard blocks[block].count == 512 else { return }
        blocks.replaceSubrange(block...block, with: [Array(blocks[block][..<256]), Array(blocks[block][256...])])
    }

    mutating func remove(at position: ItemOrder.Position) {
        let (block, index) = place(of: position)
        blocks[block].remove(at: index)
        count -= 1
        if blocks[block].isEmpty && count > 0 { blocks.remove(at: block) }
    }

    /// How many items stand before `position`.
    func offset(of position: ItemOrder.Position) -> Int {
        let (block, index) = place(of: position)
        return blocks[..<block].reduce(index) { $0 + $1.count }
    }

    func entries(from offset: Int, limit: Int) -> [ItemTable.Entry] {
        var (found, skipped) = ([ItemTable.Entry](), 0)
        for block in blocks where found.count < limit {
            let passed = min(block.count, offset - skipped)
            if passed < block.count { found += block[passed...].prefix(limit - found.count).map(\.entry) }
            skipped += passed
        }
        return found
    }

    private func place(of position: ItemOrder.Position) -> (block: Int, index: Int) {
        func search(_ count: Int, _ row: (Int) -> ItemOrder.Position) -> Int {
            var (low, high) = (0, count)
            while low < high {
                let middle = (low + high) / 2
                if order.precedes(row(middle), position) { low = middle + 1 } else { high = middle }
            }
            return low
        }
        let block = search(blocks.count - 1) { blocks[$0][blocks[$0].count - 1].position }
        return (block, search(blocks[block].count) { blocks[block][$0].position })
    }
}
#endif
