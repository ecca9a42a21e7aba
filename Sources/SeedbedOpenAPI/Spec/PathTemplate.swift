import SeedbedEngine

/// A key of a spec's `paths`, such as `/posts/{id}`.
struct PathTemplate: Sendable {
    /// One step of the path: literal text around parameters.
    struct Segment: Sendable {
        /// Decoded, and one more than there are names.
        let literals: [String]
        let names: [String]

        var isLiteral: Bool { names.isEmpty }
        /// Higher for a segment that fits fewer steps: 0 for a bare parameter, and highest for literal text.
        var rank: Int { isLiteral ? .max : literals.joined().count }

        /// Whether some step could fit both, going by the text at their ends.
        func overlaps(_ other: Segment) -> Bool {
            let (start, end) = (literals[0], literals[literals.count - 1])
            let (otherStart, otherEnd) = (other.literals[0], other.literals[other.literals.count - 1])
            return (start.hasPrefix(otherStart) || otherStart.hasPrefix(start))
                && (end.hasSuffix(otherEnd) || otherEnd.hasSuffix(end))
        }

        /// What each parameter stands for in a decoded step, or `nil` if the step does not fit.
        func values(in step: String) -> [String]? {
            guard !isLiteral else { return step == literals[0] ? [] : nil }
            let last = literals[literals.count - 1]
            guard !step.isEmpty, step.hasPrefix(literals[0]), step.dropFirst(literals[0].count).hasSuffix(last) else {
                return nil
            }
            var rest = step.dropFirst(literals[0].count).dropLast(last.count)
            var values: [String] = []
            for literal in literals.dropFirst().dropLast() {
                guard let range = literal.isEmpty ? rest.endIndex..<rest.endIndex : rest.range(of: literal) else {
                    return nil
                }
                values.append(String(rest[..<range.lowerBound]))
                rest = rest[range.upperBound...]
            }
            return values + [String(rest)]
        }
    }

    let text: String
    let segments: [Segment]
    /// Some specs tell operations apart by a query in the path, as in `/responses?beta=true`.
    let query: [FormField]

    /// Gives `nil` unless the text is a path whose braces pair up.
    init?(_ text: String) {
        guard text.hasPrefix("/") else { return nil }
        // A fragment is how some specs give one path several operations of one method.
        let (path, query) = text.cut(at: "#").before.cut(at: "?")
        var segments: [Segment] = []
        for step in path.pieces("/").dropFirst() {
            let pieces = step.pieces("{")
            let pairs = pieces.dropFirst().map { $0.cut(at: "}") }
            let literals = [pieces[0]] + pairs.compactMap(\.after)
            guard literals.count == pieces.count, !literals.joined().hasBytes("}") else { return nil }
            segments.append(
                Segment(literals: literals.map { String(lossy: percentDecoded($0)) }, names: pairs.map(\.before)))
        }
        self.text = text
        self.segments = segments
        self.query = FormField.parse(query ?? "")
    }

    /// How many characters share a segment with a parameter, as `.json` does in `/{id}.json`.
    var textBesideParameters: Int { segments.reduce(0) { $0 + ($1.isLiteral ? 0 : $1.rank) } }

    /// The path as a stub spells it, open to any further query items.
    var stubPattern: String {
        let steps = segments.map { segment in
            let literals = segment.literals.map { percentEncoded($0, keeping: "-._~!$&'()+,;=:@") }
            let wildcards = segment.names.map {
                !$0.isEmpty && percentEncoded($0, keeping: "-._") == $0 ? "{\($0)}" : "*"
            }
            return "/" + zip(literals, wildcards + [""]).map { $0 + $1 }.joined()
        }
        let items = query.map {
            percentEncoded($0.name) + "=" + ($0.value.hasPrefix("{") ? "*" : percentEncoded($0.value))
        }
        return steps.joined() + "?" + (items + ["*"]).joined(separator: "&")
    }
}
