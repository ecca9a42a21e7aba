import SeedbedEngine

/// WireMock's patterns for a JSON value, as the forms of `jsonLike`.
enum WireMockJSON {
    /// Whether a body pattern is about JSON, or joins patterns that are.
    static func isAboutJSON(_ pattern: JSON) -> Bool {
        pattern.given("equalToJson") != nil || pattern.given("matchesJsonPath") != nil
            || ["and", "or", "not"].compactMap(pattern.given).flatMap { $0.elements ?? [$0] }.contains(
                where: isAboutJSON)
    }

    /// The form for a pattern that is about JSON.
    static func form(for pattern: JSON) throws -> JSON {
        if pattern.given("equalToJson") != nil {
            return try form(equalTo: expected(by: pattern), options: pattern)
        }
        let members = try pattern.given(in: "a body pattern")
        guard members.count == 1, isAboutJSON(pattern) else {
            throw unsupported("a JSON matcher beside \(quoted(members.last?.key ?? ""))")
        }
        let (key, value) = (members[0].key, members[0].value)
        if key == "matchesJsonPath" { return try form(forPath: value) }
        let parts = try (value.elements ?? [value]).map(form(for:))
        return key == "or" ? .anyOf(parts) : key == "and" ? .allOf(parts) : JSONOperator.not(.allOf(parts))
    }

    /// The JSON that an `equalToJson` asks for, if that is all that it takes: no placeholder or option widens it.
    static func exactValue(of pattern: JSON) -> JSON? {
        guard pattern.given("equalToJson") != nil, !pattern.flag("ignoreArrayOrder"),
            !pattern.flag("ignoreExtraElements"), let json = try? expected(by: pattern), json.isLiteral
        else { return nil }
        return json.compactText().hasBytes("{json-unit.") ? nil : json
    }

    /// A form for an object with these members. It throws for one that would be read as an operator or a wildcard.
    static func object(_ members: [JSON.Member]) throws -> JSON {
        let object = JSON.object(members)
        guard object.wildcard == nil, object.operation == nil else {
            throw unsupported("the JSON key \(quoted(members[0].key))")
        }
        return object
    }

    private static func expected(by pattern: JSON) throws -> JSON {
        _ = try pattern.given(in: "a body pattern", known: ["equalToJson", "ignoreArrayOrder", "ignoreExtraElements"])
        let given = pattern["equalToJson"] ?? .null
        guard let text = given.string else { return given }
        return try JSONReader.read(Data(text.utf8), name: "equalToJson", lenient: true) { try $0.tree() }
    }

    private static func form(equalTo json: JSON, options: JSON) throws -> JSON {
        let takesMore = options.flag("ignoreExtraElements")
        switch json {
        case .string(let text): return try placeholder(text) ?? json
        case .object(let members):
            let form = try object(members.map { .init($0.key, try Self.form(equalTo: $0.value, options: options)) })
            return takesMore ? form : JSONOperator.only(form)
        case .array(let elements):
            let forms = try elements.map { try form(equalTo: $0, options: options) }
            if options.flag("ignoreArrayOrder") || takesMore && forms.isEmpty {
                let count = takesMore ? [] : [JSONOperator.count(.integer(forms.count))]
                return .allOf(count + [JSONOperator.includes(.array(forms))])
            }
            return takesMore ? .object(forms.enumerated().map { .init("[\($0)]", $1) }) : .array(forms)
        default: return json
        }
    }

    /// The form for one of JsonUnit's placeholders, or `nil` for other text.
    private static func placeholder(_ text: String) throws -> JSON? {
        guard let start = ["${json-unit.", "#{json-unit."].first(where: text.hasPrefix),
            case (let name, let rest?) = String(text.dropFirst(start.count)).cut(at: "}")
        else { return nil }
        switch (name, rest) {
        case ("ignore", ""): return .any
        case ("ignore-element", ""): return .anyOf([.any, .absent])
        case ("any-string", ""): return .glob("*")
        case ("any-boolean", ""): return JSONOperator.type(.string("boolean"))
        case ("any-number", ""): return JSONOperator.type(.string("number"))
        case ("regex", _):
            // Unlike in WireMock's own patterns, a dot takes no line break here.
            return .allOf([ValueCondition.regex("(?-s)" + (try JavaPattern.translated(rest))).json, .glob("*")])
        default: throw unsupported("the placeholder \(quoted(text))")
        }
    }

    /// A path alone, or an object with a path and a matcher for what it finds.
    private static func form(forPath pattern: JSON) throws -> JSON {
        guard let text = try pattern.string ?? pattern.text("expression") else {
            throw SeedbedError.invalid("matchesJsonPath needs an expression")
        }
        let path = try JSONPath(text)
        let matcher = JSON.object(pattern.members?.filter { $0.key != "expression" } ?? [])
        // A path that can find several values gives a list, which is not empty even if they are.
        func finding(otherThan nothing: [JSON]) throws -> JSON {
            try path.form(finding: path.isDefinite ? .allOf([.any, JSONOperator.not(.anyOf(nothing))]) : .any)
        }
        if matcher.members?.isEmpty == true {
            return try finding(otherThan: [.null, .array([]), JSONOperator.only(.object([]))])
        }
        if isAboutJSON(matcher) {
            guard path.isDefinite else { throw unsupported("a JSON matcher for the JSON path \(quoted(text))") }
            return try path.form(finding: form(for: matcher))
        }
        let test = try WireMockMatcher(matcher)
        // Only this matcher takes a value that is null or missing. Unlike with a header, no negation does.
        if case .absent = test { return JSONOperator.not(try finding(otherThan: [.null, .array([])])) }
        // WireMock compares a value's text, whatever its type, and tries each element of a list.
        let value = JSON.allOf([ValueCondition.regex(test.expression).json, JSONOperator.not(.null)])
        guard path.isDefinite else { return try path.form(finding: value) }
        let single = JSON.allOf([value, JSONOperator.not(JSONOperator.type(.string("array")))])
        return try path.form(finding: .anyOf([single, JSONOperator.includes(.array([value]))]))
    }
}
