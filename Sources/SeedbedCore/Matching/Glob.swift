import Foundation

/// A path segment or a query value in which `*` or `{name}` stands for any text.
struct Glob: Sendable, Equatable {
    /// The normalized spelling.
    let text: String
    /// The text around the wildcards: one piece more than there are wildcards, or none for a literal.
    private var pieces: [[UInt8]] = []
    private var names: [String?] = []

    var isLiteral: Bool { names.isEmpty }
    var isAnything: Bool { !isLiteral && pieces.allSatisfy(\.isEmpty) }
    /// The spelling with each `{name}` as `*`, which equal globs share.
    var shape: String { isLiteral ? text : pieces.map { String(lossy: $0) }.joined(separator: "*") }

    init(_ text: String) throws {
        self.text = text
        guard text.hasWildcardCharacter else { return }
        var rest = Array(text.utf8)[...]
        pieces = [[]]
        while let byte = rest.popFirst() {
            if byte == 0x2A {
                names.append(nil)
            } else if byte == 0x7B || byte == 0x7D {
                let name = rest.prefix { $0.isAlphanumeric || $0 == 0x5F || $0 == 0x2D || $0 == 0x2E }
                rest = rest.dropFirst(name.count)
                guard byte == 0x7B, !name.isEmpty, rest.popFirst() == 0x7D else {
                    throw SeedbedError.invalid(
                        "\(quoted(text)) is no path parameter; write {name}, or %7B and %7D for literal braces")
                }
                names.append(String(lossy: name))
            } else {
                pieces[pieces.count - 1].append(byte)
                continue
            }
            pieces.append([])
        }
    }

    func matches(_ candidate: String) -> Bool {
        isLiteral ? candidate == text : names.count == 1 && text == "*" || gaps(in: Array(candidate.utf8)) != nil
    }

    func capture(_ candidate: String, into parameters: inout [String: String]) {
        guard !isLiteral else { return }
        let bytes = Array(candidate.utf8)
        for case (let name?, let gap) in zip(names, gaps(in: bytes) ?? []) {
            parameters[name] = String(lossy: percentDecoded(String(lossy: bytes[gap])))
        }
    }

    /// What each wildcard stands for. Taking each piece's first occurrence needs no backtracking.
    private func gaps(in bytes: [UInt8]) -> [Range<Int>]? {
        let (first, last) = (pieces[0], pieces[pieces.count - 1])
        let end = bytes.count - last.count
        // A piece must not start in the middle of an escape.
        func holds(_ piece: [UInt8], at index: Int) -> Bool {
            bytes[index...].starts(with: piece) && !bytes[max(0, index - 2)..<index].contains(0x25)
        }
        guard first.count <= end, bytes.starts(with: first), holds(last, at: end) else { return nil }
        var position = first.count
        var gaps: [Range<Int>] = []
        for piece in pieces.dropFirst().dropLast() {
            var found = position
            while found + piece.count <= end && !holds(piece, at: found) { found += 1 }
            guard found + piece.count <= end else { return nil }
            gaps.append(position..<found)
            position = found + piece.count
        }
        return gaps + [position..<end]
    }
}

extension String {
    /// Whether it holds `*`, `{` or `}`.
    var hasWildcardCharacter: Bool {
        var copy = self
        return copy.withUTF8 { $0.contains { $0 == 0x2A || $0 == 0x7B || $0 == 0x7D } }
    }
}
