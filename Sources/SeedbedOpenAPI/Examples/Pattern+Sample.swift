import SeedbedEngine

extension Pattern {
    /// Text that is likely to match: each choice's first branch, with each repetition taken about `stretch` times.
    ///
    /// Look-arounds and back-references are passed over, so the caller checks the result.
    func sample(stretch: Int, variant: Int = 0) -> String? {
        var sampler = Sampler(rest: text.unicodeScalars[...], stretch: stretch, variant: variant)
        return sampler.sequence(depth: 0)
    }
}

private struct Sampler {
    private static let alphabet =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-_.:/+@ !\"#$%&'()*,;<=>?[\\]^`{|}~\t\né"
        .map(String.init)
    private static let longest = 10_000

    var rest: String.UnicodeScalarView.SubSequence
    let stretch: Int
    let variant: Int

    /// Reads up to the end, or past the bracket that closes this group.
    mutating func sequence(depth: Int) -> String? {
        guard depth < Limits.nesting else { return nil }
        var text = ""
        while let character = rest.popFirst(), character != ")" {
            if character == "|" { return skipBranches(after: text) }
            guard let piece = atom(character, depth: depth) else { return nil }
            let count = repetitions()
            guard count <= Self.longest, text.utf8.count + piece.utf8.count * count <= Self.longest else { return nil }
            text += String(repeating: piece, count: count)
        }
        return text
    }

    private mutating func skipBranches(after text: String) -> String {
        var open = 1
        while open > 0, let character = rest.popFirst() {
            if character == "\\" { rest = rest.dropFirst() }
            if character == "[" { _ = read(through: "]") }
            open += character == "(" ? 1 : character == ")" ? -1 : 0
        }
        return text
    }

    private mutating func atom(_ first: Unicode.Scalar, depth: Int) -> String? {
        switch first {
        case "^", "$": return ""
        case ".": return member(of: ".")
        case "(":
            let isLookAround = ["?=", "?!", "?<=", "?<!"].contains { rest.starts(with: $0.unicodeScalars) }
            if rest.starts(with: "?<".unicodeScalars) && !isLookAround {
                _ = read(through: ">")
            } else if rest.first == "?" {
                rest = rest.dropFirst(2)
            }
            return sequence(depth: depth + 1).map { isLookAround ? "" : $0 }
        case "[": return member(of: "[" + read(through: "]"))
        case "\\":
            guard let next = rest.popFirst() else { return nil }
            if "bBAzZ".unicodeScalars.contains(next) { return "" }
            guard next.properties.isAlphabetic else { return String(next) }
            let digits = rest.prefix(next == "u" ? 4 : next == "x" ? 2 : 0)
            rest = rest.dropFirst(digits.count)
            if let code = UInt32(String(digits), radix: 16) { return Unicode.Scalar(code).map(String.init) }
            return member(of: "\\\(next)" + (next == "p" || next == "P" ? read(through: "}") : ""))
        default: return String(first)
        }
    }

    private mutating func repetitions() -> Int {
        let range: (least: Int, most: Int)
        switch rest.first {
        case "*": range = (0, .max)
        case "+": range = (1, .max)
        case "?": range = (0, 1)
        case "{":
            let (least, most) = String(rest.dropFirst().prefix { $0 != "}" }).cut(at: ",")
            guard let count = Int(least), count >= 0 else { return 1 }
            range = (count, most.map { Int($0) ?? .max } ?? count)
            rest = rest.drop { $0 != "}" }
        default: return 1
        }
        rest = rest.dropFirst()
        if rest.first == "?" { rest = rest.dropFirst() }
        return max(range.least, min(stretch, range.most))
    }

    private mutating func read(through closing: Unicode.Scalar) -> String {
        var text = ""
        while let character = rest.popFirst() {
            text.unicodeScalars.append(character)
            if character == closing { break }
            if character == "\\", let next = rest.popFirst() { text.unicodeScalars.append(next) }
        }
        return text
    }

    /// A character of a set, found by asking the set itself.
    private func member(of set: String) -> String? {
        guard let pattern = Pattern(set) else { return nil }
        let known = (Self.alphabet + set.map(String.init)).lazy.filter { (try? pattern.matches($0)) == true }
        return Array(known.prefix(variant + 1)).last
    }
}
