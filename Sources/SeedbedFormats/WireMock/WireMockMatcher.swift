import SeedbedEngine

/// What WireMock asks of one text.
indirect enum WireMockMatcher {
    case equal(String)
    case contains(String)
    case regex(String)
    case absent
    case not(WireMockMatcher)
    case all([WireMockMatcher])
    case any([WireMockMatcher])

    init(_ json: JSON) throws {
        let members = try json.given(in: "a matcher").filter { $0.key != "caseInsensitive" }
        guard members.count == 1, let member = members.first else {
            throw unsupported("a matcher with the keys \(quoted(members.map(\.key).joined(separator: ", ")))")
        }
        func text() throws -> String { try json.text(member.key) ?? "" }
        func regex() throws -> Self { .regex(try JavaPattern.translated(text())) }
        func parts() throws -> [Self] {
            let parts = try (member.value.elements ?? [member.value]).map(Self.init)
            // Joined into one expression, their groups would get other numbers.
            guard !parts.isEmpty, member.value.compactText().range(of: #"\\[1-9]"#, options: .regularExpression) == nil
            else { throw unsupported("\(quoted(member.key)) with a back reference, or with nothing") }
            return parts
        }
        switch member.key {
        case "equalTo": self = try json.flag("caseInsensitive") ? .regex("(?i)" + Self.escaped(text())) : .equal(text())
        case "contains": self = .contains(try text())
        case "doesNotContain": self = .not(.contains(try text()))
        case "matches": self = try regex()
        case "doesNotMatch": self = .not(try regex())
        case "absent" where json.flag("absent"): self = .absent
        case "anything": self = .any([.absent, .not(.absent)])
        case "not": self = .not(.all(try parts()))
        case "and": self = .all(try parts())
        case "or": self = .any(try parts())
        default: throw unsupported("the matcher \(quoted(member.key))")
        }
    }

    static func escaped(_ text: String) -> String { NSRegularExpression.escapedPattern(for: text) }

    private var takesAbsence: Bool {
        switch self {
        case .equal, .contains, .regex: false
        case .absent: true
        case .not(let inner): !inner.takesAbsence
        case .all(let parts): parts.allSatisfy(\.takesAbsence)
        case .any(let parts): parts.contains(where: \.takesAbsence)
        }
    }

    private var namesAbsence: Bool {
        switch self {
        case .absent: true
        case .any(let parts): parts.contains(where: \.namesAbsence)
        default: false
        }
    }

    /// The conditions of which a value must meet one.
    var conditions: [ValueCondition] {
        switch self {
        case .equal(let text): [.equal(text)]
        case .contains(let text): [.glob("*\(ValueCondition.escaped(text))*")]
        case .regex(".*"), .regex("(.*)"): [.any]
        case .absent: [.absent]
        default: [.regex(expression)] + (takesAbsence ? [.absent] : [])
        }
    }

    /// An expression for a whole value. A miss shows it, so it stays near to what the mapping says.
    var expression: String {
        switch self {
        case .equal(let text): Self.escaped(text)
        case .contains(let text): ".*\(Self.escaped(text)).*"
        case .regex(let pattern): pattern
        default: lookahead(to: #"\z"#) + ".*"
        }
    }

    /// The same for the `Cookie` header.
    func conditions(forCookie name: String) throws -> [ValueCondition] {
        let start = "(?:.*; *)?\(Self.escaped(name))="
        // Unlike with a header, a negation needs the cookie to be there.
        let missing: [ValueCondition] = namesAbsence ? [.regex("(?!\(start)).*"), .absent] : []
        if case .absent = self { return missing }
        // The value ends where all that is left is what followed it.
        let test = try lookahead(withinTextTo: #"\k<rest>\z"#)
        return [.regex(start + "(?=[^;]*+(?<rest>.*))" + test + ".*")] + missing
    }

    /// The lookahead for a value that is a part of a longer text.
    func lookahead(withinTextTo end: String) throws -> String {
        guard lookahead(to: "").range(of: #"(?<!\\)\$|\\[1-9AZz]|(?<![\[\\])\^"#, options: .regularExpression) == nil
        else { throw unsupported("an anchor or a back reference within the pattern for a part of a path or a header") }
        return lookahead(to: end)
    }

    /// An expression that takes no text, and holds before a value that matches and is followed by `end`.
    private func lookahead(to end: String) -> String {
        switch self {
        case .equal(let text): return "(?=\(Self.escaped(text))\(end))"
        case .contains(let text): return "(?=.*\(Self.escaped(text)).*\(end))"
        case .regex(let pattern):
            let hasAnchor = pattern.hasSuffix("$") && !pattern.hasSuffix("\\$")
            return "(?=(?:\(pattern.dropFirst(pattern.hasPrefix("^") ? 1 : 0).dropLast(hasAnchor ? 1 : 0)))\(end))"
        case .absent: return "(?!)"
        case .not(let inner): return "(?!\(inner.lookahead(to: end)))"
        case .all(let parts): return parts.map { $0.lookahead(to: end) }.joined()
        case .any(let parts): return "(?:\(parts.map { $0.lookahead(to: end) }.joined(separator: "|")))"
        }
    }
}
