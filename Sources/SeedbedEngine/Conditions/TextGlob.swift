#if HAS_ENGINE
/// The pattern of a `$glob`: `*` stands for any text, and a backslash makes `*` or another backslash literal.
struct TextGlob {
    /// The text around the wildcards, one piece more than there are wildcards.
    private(set) var pieces: [Data] = [Data()]

    init(_ pattern: String) {
        var rest = pattern.utf8[...]
        while var byte = rest.popFirst() {
            if byte == ASCII.asterisk {
                pieces.append(Data())
                continue
            }
            if byte == ASCII.backslash, rest.first == ASCII.asterisk || rest.first == ASCII.backslash {
                byte = rest.removeFirst()
            }
            pieces[pieces.count - 1].append(byte)
        }
    }

    /// Taking each piece's first occurrence needs no backtracking.
    func matches(_ text: String) -> Bool {
        var rest = Data(text.utf8)
        guard pieces.count > 1, let first = pieces.first, let last = pieces.last else { return rest == pieces[0] }
        guard rest.starts(with: first), rest.dropFirst(first.count).suffix(last.count) == last else { return false }
        rest = rest.dropFirst(first.count).dropLast(last.count)
        for piece in pieces.dropFirst().dropLast() where !piece.isEmpty {
            guard let found = rest.range(ofBytes: piece, from: rest.startIndex) else { return false }
            rest = rest[found.upperBound...]
        }
        return true
    }
}
#endif
