import SeedbedEngine

/// A mapping's `request`, as the patterns that together match what it does.
///
/// A part that cannot be read is left out and noted, so that the patterns then match all that the mapping might.
struct WireMockRequest {
    private typealias Change = (RequestPattern) -> RequestPattern

    /// How many patterns the alternatives of one mapping may make.
    private static let alternatives = 128
    private static let urlKeys = ["url", "urlPath", "urlPattern", "urlPathPattern", "urlPathTemplate"]
    private static let keys = Set(
        urlKeys + [
            "method", "pathParameters", "queryParameters", "headers", "cookies", "formParameters", "basicAuth",
            "basicAuthCredentials", "bodyPatterns",
        ])

    private(set) var patterns: [RequestPattern]
    /// Why the first part that was left out cannot be read.
    private(set) var problem: (any Error)?
    private let json: JSON

    init(_ given: JSON, source: String) {
        // A key in the wrong case is a problem, but still tells which requests were meant.
        let members = (given.members ?? []).map { member in
            JSON.Member(Self.keys.first(where: member.key.equalsIgnoringCase) ?? member.key, member.value)
        }
        json = .object(members)
        patterns = [RequestPattern(method: nil, url: "/**", source: .named(source))]
        attempt { _ in _ = try given.given(in: "its request", known: Self.keys) }
        attempt { try $0.readMethod() }
        attempt { try $0.readURL() }
        attempt { try $0.readPathParameters() }
        readFields()
        attempt { try $0.readCredentials() }
        attempt { try $0.readBody() }
        if !hasExactURL { patterns = patterns.map { $0.conditions.takesAnyQuery ? $0 : $0.withAnyQuery } }
    }

    private var hasExactURL: Bool { json.given("url") != nil && patterns.first?.url != "/**" }

    private mutating func attempt(_ read: (inout Self) throws -> Void) {
        do { try read(&self) } catch { problem = problem ?? error }
    }

    private mutating func require(oneOf changes: [Change]) throws {
        guard patterns.count * changes.count <= Self.alternatives else {
            throw unsupported("matching in more than \(Self.alternatives) ways")
        }
        let changed = patterns.flatMap { pattern in changes.map { $0(pattern) } }
        // Alternatives can contradict each other, as an absent Cookie header and a cookie do.
        let possible = changed.filter { $0.problem == nil }
        if possible.isEmpty, let problem = changed.first?.problem { throw problem }
        patterns = possible
    }

    private mutating func require(_ change: @escaping Change) throws { try require(oneOf: [change]) }

    // MARK: The route

    private mutating func readMethod() throws {
        let listed = json.given("method")?["oneOf"]?.elements?.compactMap(\.string)
        let names = try (listed ?? [json.text("method") ?? "ANY"]).map { $0.trimmed.uppercased() }
        guard !names.contains("ANY") else { return }
        let methods = names.flatMap { $0 == "GET_OR_HEAD" ? ["GET", "HEAD"] : [$0] }
        try require(
            oneOf: methods.map { method in
                { RequestPattern(method: method, url: $0.url, source: $0.source) }
            })
    }

    private mutating func readURL() throws {
        // Of several, WireMock takes the first, but the author may have meant any.
        let keys = Self.urlKeys.filter { json.given($0) != nil }
        guard let key = keys.first, let text = try json.text(key) else { return }
        if keys.count > 1 { problem = problem ?? SeedbedError.invalid("it has both \(keys[0]) and \(keys[1])") }
        if key.hasSuffix("Pattern") { return try readURL(regex: text, isOfPath: key == "urlPathPattern") }
        guard text.hasPrefix("/"), !text.hasBytes("#"), key == "url" || !text.hasBytes("?") else {
            patterns = []
            throw SeedbedError.invalid("no request can have the \(key) \(quoted(masked(url: text)))")
        }
        for index in patterns.indices {
            patterns[index].url = key == "urlPathTemplate" ? text : URLPattern.literal(text)
        }
        if key == "urlPathTemplate", case .failure(let error) = Result(catching: { try URLPattern(text) }) {
            narrow(toFolderOf: String(text.prefix { $0 != "{" && $0 != "*" }))
            throw error
        }
        // WireMock compares the text, so the order of the items counts, and no condition admits further ones.
        guard key == "url", text.hasBytes("&") || json.given("queryParameters") != nil else { return }
        try require { $0.matching(urlRegex: WireMockMatcher.escaped(text)) }
    }

    private mutating func readURL(regex text: String, isOfPath: Bool) throws {
        do {
            let regex = try JavaPattern.translated(text)
            try require { isOfPath ? $0.matching(pathRegex: regex) : $0.matching(urlRegex: regex) }
        } catch {
            let start = String(text.drop { $0 == "^" }.prefix { !#"\.[({*+?|$"#.contains($0) })
            // Without a slash at its start, it matches no request.
            if start.isEmpty || start.hasPrefix("/") { narrow(toFolderOf: start) } else { patterns = [] }
            throw error
        }
    }

    /// For a URL of which only the start is understood.
    private mutating func narrow(toFolderOf start: String) {
        let folder = URLPattern.literal(start.pieces("/").dropLast().joined(separator: "/"))
        for index in patterns.indices { patterns[index].url = folder + "/**" }
    }

    /// The template stays the URL, so that a response can use its parameters, and an expression tests their values.
    private mutating func readPathParameters() throws {
        let members = try json.given("pathParameters")?.given(in: "pathParameters") ?? []
        let template = try json.text("urlPathTemplate") ?? ""
        if let stray = members.first(where: { !template.hasBytes("{\($0.key)}") }) {
            throw SeedbedError.invalid("it has no urlPathTemplate with the path parameter \(quoted(stray.key))")
        }
        guard !members.isEmpty else { return }
        // From the end, since what follows a parameter tells where its value ends.
        var (start, regex, anyEnd) = (template, "", "")
        while let range = start.range(of: #"(\{[^{}]+\}|\*\*|[^{}*]+|[{}*])\z"#, options: .regularExpression) {
            let part = String(start[range])
            start = String(start[..<range.lowerBound])
            let isParameter = part.count > 2 && part.hasPrefix("{")
            let any = isParameter ? "[^/]+" : part == "**" ? ".*" : WireMockMatcher.escaped(part)
            var wanted = any
            if let member = members.first(where: { "{\($0.key)}" == part }) {
                let matcher = try WireMockMatcher(member.value)
                if case .equal = matcher {
                    wanted = matcher.expression
                } else {
                    wanted = try matcher.lookahead(withinTextTo: anyEnd + #"\z"#) + any
                }
            }
            regex = wanted + regex
            anyEnd = any + anyEnd
        }
        let whole = regex
        try require { $0.matching(pathRegex: whole) }
    }

    // MARK: Conditions

    private mutating func readFields() {
        readEach("queryParameters") { request, name, json in
            let values = try WireMockValues(json)
            for conditions in values.conditions {
                try request.require(oneOf: conditions.map { condition in { $0.matching(query: [name: condition]) } })
            }
            if let count = values.count { try request.require { $0.matching(query: name, count: count) } }
        }
        readEach("formParameters") { request, name, json in
            let values = try WireMockValues(json)
            for conditions in values.conditions {
                try request.require(oneOf: conditions.map { condition in { $0.matching(form: name, condition) } })
            }
            if let count = values.count { try request.require { $0.matching(form: name, count: count) } }
        }
        readEach("headers") { request, name, json in
            let conditions = try WireMockValues(json).conditions(forHeader: name)
            try request.require(oneOf: conditions.map { condition in { $0.matching(header: name, condition) } })
        }
        readEach("cookies") { request, name, json in
            let conditions = try WireMockMatcher(json).conditions(forCookie: name)
            try request.require(oneOf: conditions.map { condition in { $0.matching(header: "Cookie", condition) } })
        }
    }

    private mutating func readEach(_ key: String, _ read: (inout Self, _ name: String, JSON) throws -> Void) {
        attempt { request in
            for member in try request.json.given(key)?.given(in: key) ?? [] {
                request.attempt { try read(&$0, member.key, member.value) }
            }
        }
    }

    private mutating func readCredentials() throws {
        guard let user = json.given("basicAuthCredentials") ?? json.given("basicAuth") else { return }
        _ = try user.given(in: "its credentials", known: ["username", "password"])
        let pair = try "\(user.text("username") ?? ""):\(user.text("password") ?? "")"
        try require { $0.matching(header: "Authorization", "Basic " + Data(pair.utf8).base64EncodedString()) }
    }

    private mutating func readBody() throws {
        guard let bodyPatterns = (json.given("bodyPatterns") ?? .array([])).elements else {
            throw SeedbedError.invalid("\"bodyPatterns\" must be a list")
        }
        for body in bodyPatterns { attempt { try $0.require(oneOf: Self.changes(forBody: body)) } }
    }

    private static func changes(forBody body: JSON) throws -> [Change] {
        if WireMockJSON.isAboutJSON(body) {
            let (form, exact) = (try WireMockJSON.form(for: body), WireMockJSON.exactValue(of: body))
            // A stub file must be able to hold it, a few levels down.
            let nested = (0..<8).reduce(exact ?? form) { inner, _ in JSON.array([inner]) }
            guard JSON.isValid(Data(nested.compactText().utf8)) else { throw unsupported("a JSON matcher this deep") }
            let change: Change = { pattern in
                // A plain condition is quicker to find among many stubs, and shows more in a miss.
                guard pattern.conditions.outline.json == nil else { return pattern.matching(jsonLike: form) }
                if let exact { return pattern.matching(json: exact.compactText(), exactly: true) }
                return form.hasOperator ? pattern.matching(jsonLike: form) : pattern.matching(json: form.compactText())
            }
            return [change]
        }
        return try WireMockMatcher(body).conditions.map { condition in
            { pattern in
                if let text = condition.exactText { return pattern.matching(text: text) }
                // To WireMock an empty body is absent.
                let takesEmpty = condition.json["$regex"]?.string.map { RegularExpression.matches($0, "") } ?? false
                return (takesEmpty ? pattern.matching(textLike: .any) : pattern).matching(textLike: condition)
            }
        }
    }
}
