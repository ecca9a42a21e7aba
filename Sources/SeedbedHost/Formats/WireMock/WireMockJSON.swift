/// WireMock's patterns for a JSON body, as conditions of which a body must contain one.
enum WireMockJSON {
    static func conditions(equalTo pattern: JSON) throws -> [JSON] {
        _ = try pattern.given(in: "a body pattern", known: ["equalToJson", "ignoreArrayOrder", "ignoreExtraElements"])
        let given = pattern["equalToJson"] ?? .null
        let json = try given.string.map {
            try JSONReader.read(Data($0.utf8), name: "equalToJson", lenient: true) { try $0.tree() }
        }
        return try spellings(
            of: json ?? given, inAnyOrder: pattern.flag("ignoreArrayOrder"),
            takesMore: pattern.flag("ignoreExtraElements"))
    }

    private static func spellings(of json: JSON, inAnyOrder: Bool, takesMore: Bool) throws -> [JSON] {
        func combinations(of values: [JSON]) throws -> [[JSON]] {
            var rows: [[JSON]] = [[]]
            for value in values {
                let choices = try spellings(of: value, inAnyOrder: inAnyOrder, takesMore: takesMore)
                if choices.count == 1 {
                    for index in rows.indices { rows[index].append(choices[0]) }
                } else {
                    rows = try bounded(rows.flatMap { row in choices.map { row + [$0] } })
                }
            }
            return rows
        }
        switch json {
        case .string(let text) where text.hasPrefix("${json-unit."):
            let (name, rest) = text.cut(at: "}")
            switch name.dropFirst("${json-unit.".count) {
            case "ignore": return [.any]
            case "any-string": return [.glob("*")]
            case "any-boolean": return [.bool(true), .bool(false)]
            case "any-number": return [ValueCondition.regex(#"-?\d[-+.\deE]*"#).json]
            case "regex": return [ValueCondition.regex(rest ?? "").json]
            default: throw unsupported("the placeholder \(quoted(text))")
            }
        case .object(let members):
            guard json.wildcard == nil else { throw unsupported("the JSON key \(quoted(members[0].key))") }
            return try combinations(of: members.map(\.value)).map {
                .object(zip(members, $0).map { .init($0.key, $1) })
            }
        case .array(let elements):
            if takesMore && elements.isEmpty { return [ValueCondition.regex(#"\[.*\]"#).json] }
            let rows = try combinations(of: elements)
            return try bounded(inAnyOrder ? rows.flatMap(orders) : rows).map { row in
                takesMore ? .object(row.enumerated().map { .init("[\($0)]", $1) }) : .array(row)
            }
        default: return [json]
        }
    }

    private static func orders(of row: [JSON]) throws -> [[JSON]] {
        try row.reduce([[JSON]()]) { orders, value in
            try bounded(
                orders.flatMap { order in
                    (0...order.count).map { index in
                        var longer = order
                        longer.insert(value, at: index)
                        return longer
                    }
                })
        }
    }

    private static func bounded(_ rows: [[JSON]]) throws -> [[JSON]] {
        guard rows.count <= WireMockMapping.alternatives else {
            throw unsupported("ignoreArrayOrder for lists this long")
        }
        return rows
    }

    /// A path with an optional matcher, or a test of the root such as `$[?(@.a == 'b' && @.c == 1)]`.
    static func conditions(forPath pattern: JSON) throws -> [JSON] {
        guard let path = try pattern.string ?? pattern.text("expression") else {
            throw SeedbedError.invalid("matchesJsonPath needs an expression")
        }
        let others = pattern.members?.filter { $0.key != "expression" } ?? []
        if others.isEmpty, let start = ["$[?(", "$.[?("].first(where: path.hasPrefix), path.hasSuffix(")]") {
            let tests = path.dropFirst(start.count).dropLast(2).components(separatedBy: "&&")
            return [
                try tests.map { try condition(forTest: $0.trimmed, in: path) }.reduce(.any) {
                    try $0.adding($1, at: "$")
                }
            ]
        }
        let steps = try steps(of: path)
        guard !others.isEmpty else {
            return [nesting(ValueCondition.regex(#"(?!(?:null|\[\]|\{\})\z).*"#).json, in: steps)]
        }
        let matcher = try WireMockMatcher(.object(others))
        // Only this matcher takes a value that is null, missing or without a parent. Unlike with a header, no negation does.
        if case .absent = matcher {
            return steps.indices.map { nesting(.absent, in: Array(steps[...$0])) } + [nesting(.null, in: steps)]
        }
        // WireMock compares a value's text, whatever its type. By their text, null and "null" cannot be told apart.
        let whole = matcher.expression
        let takesNull = try RegularExpression.whole(whole).occurs(in: "null", as: whole)
        let present = ValueCondition.regex(takesNull ? #"(?!null\z)(?:\#(whole))"# : whole).json
        return [nesting(present, in: steps)] + (takesNull ? [nesting(.string("null"), in: steps)] : [])
    }

    private static func condition(forTest test: String, in path: String) throws -> JSON {
        let sides = test.components(separatedBy: "==").map(\.trimmed)
        guard sides.count == 2, sides[0].hasPrefix("@"),
            let value = JSON(parsing: Data(sides[1].replacingOccurrences(of: "'", with: "\"").utf8)),
            value.scalarText != nil, let steps = try? steps(of: "$" + sides[0].dropFirst())
        else { throw unsupported("the JSON path \(quoted(path))") }
        return nesting(value, in: steps)
    }

    /// The keys of a path such as `$.a['b c'][0]`. An index keeps its brackets.
    static func steps(of path: String) throws -> [String] {
        var rest = path.hasPrefix("$") ? String(path.dropFirst()) : "." + path
        var steps: [String] = []
        while !rest.isEmpty {
            let step = #"^(\.[\w@$:-]+|\.?\[(\d{1,4}|'[^'\[]*'|"[^"\[]*")\])"#
            guard steps.count < Limits.nesting, let range = rest.range(of: step, options: .regularExpression)
            else {
                throw unsupported("the JSON path \(quoted(path))")
            }
            let text = rest[range]
            let bare = text.drop { $0 == "." }
            steps.append(String(bare.hasPrefix("['") || bare.hasPrefix("[\"") ? bare.dropFirst(2).dropLast(2) : bare))
            rest = String(rest.dropFirst(max(1, text.count)))
        }
        return steps
    }

    private static func nesting(_ value: JSON, in steps: [String]) -> JSON {
        steps.reversed().reduce(value) { .object([.init($1, $0)]) }
    }
}
