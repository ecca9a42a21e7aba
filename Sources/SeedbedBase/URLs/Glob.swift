#if HAS_ENGINE
/// A path segment or a query value in which `*` or `{name}` stands for any text.
package struct Glob: Sendable, Equatable {
    /// The normalized spelling.
    package let text: String
    private var form = Form.literal

    private enum Form: Equatable {
        case literal
        /// One wildcard and nothing else, as most are. It needs no memory of its own.
        case whole(name: String?)
        /// The text around the wildcards, one piece more than there are wildcards, and their names.
        case mixed(pieces: [[UInt8]], names: [String?])
    }

    package var isLiteral: Bool { if case .literal = form { true } else { false } }

    package var isAnything: Bool {
        if case .mixed(let pieces, _) = form { pieces.allSatisfy(\.isEmpty) } else { !isLiteral }
    }

    /// The spelling with each `{name}` as `*`, which equal globs share.
    package var shape: String {
        switch form {
        case .literal: text
        case .whole: "*"
        case .mixed(let pieces, _): pieces.map { String(lossy: $0) }.joined(separator: "*")
        }
    }

    package var names: [String] {
        switch form {
        case .literal: []
        case .whole(let name): name.map { [$0] } ?? []
        case .mixed(_, let names): names.compactMap { $0 }
        }
    }

    package init(_ text: String) throws {
        self.text = text
        guard text.hasWildcardCharacter else { return }
        var rest = Array(text.utf8)[...]
        var pieces: [[UInt8]] = [[]]
        var names: [String?] = []
        while let byte = rest.popFirst() {
            if byte == ASCII.asterisk {
                names.append(nil)
            } else if byte == ASCII.openBrace || byte == ASCII.closeBrace {
                let name = rest.prefix(while: \.isParameterNameCharacter)
                rest = rest.dropFirst(name.count)
                guard byte == ASCII.openBrace, !name.isEmpty, rest.popFirst() == ASCII.closeBrace else {
                    throw SeedbedError.invalid(
                        "\(quoted(masked(url: text))) is no path parameter; write {name}, or %7B and %7D for literal braces"
                    )
                }
                names.append(String(lossy: name))
            } else {
                pieces[pieces.count - 1].append(byte)
                continue
            }
            pieces.append([])
        }
        form = pieces == [[], []] ? .whole(name: names[0]) : .mixed(pieces: pieces, names: names)
    }

    /// Whether every brace in the text belongs to a `{name}`.
    static func hasOnlyParametersInBraces(_ text: some Collection<UInt8>) -> Bool {
        var rest = text[...]
        while let byte = rest.popFirst() {
            if byte == ASCII.closeBrace { return false }
            guard byte == ASCII.openBrace else { continue }
            let name = rest.prefix(while: \.isParameterNameCharacter)
            rest = rest[name.endIndex...]
            guard !name.isEmpty, rest.popFirst() == ASCII.closeBrace else { return false }
        }
        return true
    }

    package func matches(_ candidate: String) -> Bool {
        switch form {
        case .literal: candidate == text
        case .whole: true
        case .mixed(let pieces, _): Self.gaps(between: pieces, in: Array(candidate.utf8)) != nil
        }
    }

    package func capture(_ candidate: String, into parameters: inout [String: String]) {
        if case .whole(let name?) = form { parameters[name] = String(lossy: percentDecoded(candidate)) }
        guard case .mixed(let pieces, let names) = form else { return }
        let bytes = Array(candidate.utf8)
        for case (let name?, let gap) in zip(names, Self.gaps(between: pieces, in: bytes) ?? []) {
            parameters[name] = String(lossy: percentDecoded(String(lossy: bytes[gap])))
        }
    }

    /// What each wildcard stands for. Taking each piece's first occurrence needs no backtracking.
    private static func gaps(between pieces: [[UInt8]], in bytes: [UInt8]) -> [Range<Int>]? {
        let (first, last) = (pieces[0], pieces[pieces.count - 1])
        let end = bytes.count - last.count
        // A piece must not start in the middle of an escape.
        func holds(_ piece: [UInt8], at index: Int) -> Bool {
            bytes[index...].starts(with: piece) && !bytes[max(0, index - 2)..<index].contains(ASCII.percent)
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

extension UInt8 {
    fileprivate var isParameterNameCharacter: Bool { isNameCharacter || self == ASCII.period }

    /// Whether it is `*`, `{` or `}`.
    package var isWildcardCharacter: Bool {
        self == ASCII.asterisk || self == ASCII.openBrace || self == ASCII.closeBrace
    }
}

extension String {
    package var hasWildcardCharacter: Bool { utf8.contains(where: \.isWildcardCharacter) }
}
#endif
