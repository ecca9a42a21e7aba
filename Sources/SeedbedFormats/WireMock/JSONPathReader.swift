import SeedbedEngine
import SeedbedOpenAPI

/// Reads a `JSONPath`, and turns the tests of its filters into forms.
struct JSONPathReader {
    /// Each filter doubles the size of a form, each `..` multiplies the work of a match, and each step deepens it.
    private static let limits = (filters: 4, steps: 24)
    private static let number = #"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?"#
    private static let string = #"'([^'\\]|\\.)*+'|"([^"\\]|\\.)*+""#

    private let text: String
    private var rest: Substring
    private var used = (filters: 0, steps: 0)

    init(_ text: String) {
        self.text = text
        let path = text.trimmed
        rest = path.hasPrefix("$") || path.hasPrefix("@") ? path.dropFirst() : Substring("." + path)
    }

    private var refusal: SeedbedError { unsupported("the JSON path \(quoted(text))") }

    mutating func wholePath() throws -> JSONPath {
        let path = try path()
        guard rest.isEmpty else { throw refusal }
        return path
    }

    // MARK: Steps

    private mutating func path() throws -> JSONPath {
        var steps: [JSONPath.Step] = []
        while let step = try step() {
            try countStep()
            steps.append(step)
        }
        return JSONPath(steps: steps)
    }

    private mutating func countStep() throws {
        used.steps += 1
        guard used.steps <= Self.limits.steps, used.filters <= Self.limits.filters else { throw refusal }
    }

    private mutating func step() throws -> JSONPath.Step? {
        if take(#"\.(?=\.[^.])"#) != nil {
            used.filters += 1
            return .descendants
        }
        if take(#"\.\*|\.?\[ *\* *\]"#) != nil { return .each }
        // A name before a bracket is a function.
        if let name = take(#"\.[^\s.\[\]()<>=!&|,]++(?!\()"#) { return .key(String(name.dropFirst())) }
        guard take(#"\.?\[ *"#) != nil else { return nil }
        let step: JSONPath.Step
        if let index = take("[0-9]{1,4}").flatMap({ Int($0) }) {
            step = .index(index)
        } else if let key = quotedText() {
            step = .key(key)
        } else {
            try expect(#"\?"#)
            used.filters += 1
            step = .filter(try alternatives())
        }
        try expect(#"\]"#)
        return step
    }

    // MARK: Filters

    private mutating func alternatives() throws -> JSON {
        var choices: [JSON] = []
        repeat {
            var tests = [try test()]
            while takeWord("&&") != nil { tests.append(try test()) }
            choices.append(.allOf(tests))
        } while takeWord(#"\|\|"#) != nil
        return .anyOf(choices)
    }

    private mutating func test() throws -> JSON {
        // Tests that stand side by side do not deepen the form.
        let depth = used.steps
        defer { used.steps = depth }
        try countStep()
        if takeWord("!") != nil { return JSONOperator.not(try test()) }
        if takeWord(#"\("#) != nil {
            let inner = try alternatives()
            try expect(#"\)"#)
            return inner
        }
        guard takeWord("@") != nil else {
            let value = try literal()
            guard let sign = takeWord("==|!=|in") else { throw refusal }
            try expect("@")
            let wanted = sign == "in" ? JSONOperator.includes(.array([Self.equal(to: value)])) : Self.equal(to: value)
            let form = try definitePath().form(finding: wanted)
            return sign == "!=" ? JSONOperator.not(form) : form
        }
        return try comparison(of: definitePath())
    }

    private mutating func definitePath() throws -> JSONPath {
        let path = try path()
        guard path.isDefinite else { throw refusal }
        return path
    }

    private mutating func comparison(of path: JSONPath) throws -> JSON {
        let isOfSize = take(#"\.(size|length)\(\)"#) != nil
        guard let sign = takeWord("(?i)===?|!==?|=~|[<>]=?|n?in|contains")?.lowercased() else {
            guard !isOfSize else { throw refusal }
            return try path.form(finding: .any)
        }
        let found: JSON
        if isOfSize {
            found = try size(sign)
        } else if sign == "=~" {
            return try match(of: path)
        } else {
            found = try value(sign)
        }
        // What is missing is unequal to anything.
        let form = try path.form(finding: found)
        return sign.hasPrefix("!") || sign == "nin" ? JSONOperator.not(form) : form
    }

    /// What a value must be for `sign` and the literal after it to hold, or for `!=` and `nin` to fail.
    private mutating func value(_ sign: String) throws -> JSON {
        if sign.hasSuffix("in") {
            try expect(#"\["#)
            var choices: [JSON] = []
            repeat { choices.append(Self.equal(to: try literal())) } while takeWord(",") != nil
            try expect(#"\]"#)
            return .anyOf(choices)
        }
        let value = try literal()
        switch (sign, value) {
        case ("==", _), ("!=", _): return Self.equal(to: value)
        case ("===", _), ("!==", _): return value
        case ("contains", _):
            let inText = value.string.map { [JSON.glob("*\(ValueCondition.escaped($0))*")] } ?? []
            return .anyOf(inText + [JSONOperator.includes(.array([Self.equal(to: value)]))])
        case (_, .number):
            let beyond = sign.hasPrefix(">") ? JSONOperator.above(value) : JSONOperator.below(value)
            return sign.hasSuffix("=") ? .anyOf([beyond, value]) : beyond
        default: throw refusal
        }
    }

    /// The same for the size of a list.
    private mutating func size(_ sign: String) throws -> JSON {
        guard let count = takeWord("[0-9]{1,4}").flatMap({ Int($0) }) else { throw refusal }
        let list = JSONOperator.type(.string("array"))
        func atLeast(_ count: Int) -> JSON { count == 0 ? list : .object([.init("[\(count - 1)]", .any)]) }
        switch sign {
        case "==", "!=": return JSONOperator.count(.integer(count))
        case ">", ">=": return atLeast(sign == ">" ? count + 1 : count)
        case "<", "<=": return .allOf([list, JSONOperator.not(atLeast(sign == "<" ? count : count + 1))])
        default: throw refusal
        }
    }

    private mutating func match(of path: JSONPath) throws -> JSON {
        guard let source = takeWord(#"/([^/\\]|\\.)*+/"#) else { throw refusal }
        let flags = take("[imsx]+") ?? ""
        let start = flags.hasBytes("s") ? "(?\(flags))" : "(?\(flags)-s)"
        let pattern = start + (try JavaPattern.translated(String(source.dropFirst().dropLast())))
        let scalar = JSON.anyOf(["string", "number", "boolean"].map { JSONOperator.type(.string($0)) })
        let value = JSON.allOf([ValueCondition.regex(pattern).json, scalar])
        let form = try path.form(finding: .anyOf([value, JSONOperator.includes(.array([value]))]))
        // Any other value, and a missing one, count as empty text.
        guard RegularExpression.matches(pattern, "") else { return form }
        let hasText = try path.form(finding: .anyOf([scalar, JSONOperator.type(.string("array"))]))
        return .anyOf([form, JSONOperator.not(hasText)])
    }

    /// A number equals its text in quotes.
    private static func equal(to value: JSON) -> JSON {
        if case .number(let text) = value { return .anyOf([value, .string(text)]) }
        guard let text = value.string, case .number(let number)? = JSON(parsing: Data(text.utf8)), number == text else {
            return value
        }
        return .anyOf([value, .number(number)])
    }

    // MARK: Words

    private mutating func literal() throws -> JSON {
        if let text = quotedText() { return .string(text) }
        guard let word = takeWord("true|false|null|" + Self.number), let value = JSON(parsing: Data(word.utf8)) else {
            throw refusal
        }
        return value
    }

    private mutating func quotedText() -> String? {
        guard let word = takeWord(Self.string) else { return nil }
        let inner = String(word.dropFirst().dropLast())
        let escaped = inner.replacingOccurrences(of: #"\\'"#, with: "'", options: .regularExpression)
            .replacingOccurrences(of: #"(?<!\\)""#, with: #"\\""#, options: .regularExpression)
        return JSON(parsing: Data("\"\(escaped)\"".utf8))?.string ?? inner
    }

    private mutating func expect(_ pattern: String) throws {
        guard takeWord(pattern) != nil else { throw refusal }
    }

    /// Takes a match that may follow spaces.
    private mutating func takeWord(_ pattern: String) -> String? { take(#"\s*(?:\#(pattern))"#)?.trimmed }

    /// Takes a match at the start of what is left.
    private mutating func take(_ pattern: String) -> String? {
        let left = String(rest)
        guard let range = left.range(of: #"\A(?:\#(pattern))"#, options: .regularExpression) else { return nil }
        rest = left[range.upperBound...]
        return String(left[range])
    }
}
