import SeedbedEngine

/// What was passed over in a spec. A cause is told once, at its first place.
final class Warnings {
    private static let limit = 100
    private var shown: [(place: String, cause: String)] = []
    private var counts: [String: Int] = [:]

    func add(_ cause: String, at node: Node) { add(cause, in: node.source, at: node.offset) }

    func add(_ cause: String, in source: SourceText, at offset: Int) {
        if counts[cause] == nil && shown.count < Self.limit { shown.append((source.place(at: offset), cause)) }
        counts[cause, default: 0] += 1
    }

    var lines: [String] {
        let lines = shown.map { place, cause in
            let others = counts[cause, default: 1] - 1
            return "\(place): \(cause)" + (others > 0 ? " (and in \(counted(others, "more place")))" : "")
        }
        return counts.count > shown.count
            ? lines + ["and \(counted(counts.count - shown.count, "more warning"))"] : lines
    }
}
