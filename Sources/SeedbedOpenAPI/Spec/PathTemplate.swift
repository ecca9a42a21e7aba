import SeedbedCore

/// A key of a spec's `paths`, such as `/posts/{id}`.
struct PathTemplate: Sendable {
    /// One step of the path: literal text around parameters.
    struct Segment: Sendable {
        /// Decoded, and one more than there are names.
        let literals: [String]
        let names: [String]

        var isLiteral: Bool { names.isEmpty }
        /// 2 for literal text, 1 for a mix, and 0 for a bare parameter.
        var rank: Int { isLiteral ? 2 : literals.allSatisfy(\.isEmpty) ? 0 : 1 }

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
