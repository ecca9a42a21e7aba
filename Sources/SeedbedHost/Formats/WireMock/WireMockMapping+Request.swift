extension WireMockMapping {
    private typealias Change = (RequestPattern) -> RequestPattern

    private static let urlKeys = ["url", "urlPath", "urlPattern", "urlPathPattern", "urlPathTemplate"]
    private static let requestKeys = Set(
        urlKeys + [
            "method", "queryParameters", "headers", "cookies", "formParameters", "basicAuthCredentials", "bodyPatterns",
        ])

    /// The patterns that together match what a mapping's `request` does.
    static func patterns(for request: JSON, source: String) throws -> [RequestPattern] {
        _ = try request.given(in: "its request", known: requestKeys)
        var patterns = [try route(of: request, source: source)]
        func require(oneOf changes: [Change]) throws {
            guard patterns.count * changes.count <= alternatives else {
                throw unsupported("matching in more than \(alternatives) ways")
            }
            patterns = patterns.flatMap { pattern in changes.map { $0(pattern) } }
        }
        func fields(_ key: String, _ make: (String, WireMockMatcher) throws -> [Change]) throws {
            for member in try request.given(key)?.given(in: key) ?? [] {
                try require(oneOf: make(member.key, WireMockMatcher(member.value)))
            }
        }
        try fields("queryParameters") { name, matcher in
            matcher.conditions.map { condition in { $0.matching(query: [name: condition]) } }
        }
        try fields("formParameters") { name, matcher in
            matcher.conditions.map { condition in { $0.matching(form: name, condition) } }
        }
        try fields("headers") { name, matcher in
            // Only a regular expression sees all of `Cookie`, and not each cookie.
            let whole = name.equalsIgnoringCase("Cookie") ? WireMockMatcher.all([matcher]) : matcher
            return whole.conditions.map { condition in { $0.matching(header: name, condition) } }
        }
        try fields("cookies") { name, matcher in
            try matcher.conditions(forCookie: name).map { condition in { $0.matching(header: "Cookie", condition) } }
        }
        if let user = request.given("basicAuthCredentials") {
            let pair = try "\(user.text("username") ?? ""):\(user.text("password") ?? "")"
            try require(oneOf: [
                { $0.matching(header: "Authorization", "Basic " + Data(pair.utf8).base64EncodedString()) }
            ])
        }
        guard let bodyPatterns = (request.given("bodyPatterns") ?? .array([])).elements else {
            throw SeedbedError.invalid("\"bodyPatterns\" must be a list")
        }
        for body in bodyPatterns { try require(oneOf: changes(forBody: body)) }
        // Alternatives can contradict each other, as an absent Cookie header and a cookie do.
        let possible = patterns.filter { $0.problem == nil }
        return possible.isEmpty ? patterns : possible
    }

    /// Its method and URL alone.
    static func route(of request: JSON, source: String) throws -> RequestPattern {
        let method = try request.text("method")?.trimmed.uppercased()
        var pattern = RequestPattern(method: method == "ANY" ? nil : method, url: "/**", source: .named(source))
        let keys = urlKeys.filter { request.given($0) != nil }
        guard keys.count < 2 else { throw SeedbedError.invalid("it has both \(keys[0]) and \(keys[1])") }
        guard let key = keys.first, let text = try request.text(key) else { return pattern.withAnyQuery }
        if key == "urlPattern" { return pattern.matching(urlRegex: text) }
        if key == "urlPathPattern" { return pattern.matching(pathRegex: text) }
        guard text.hasPrefix("/"), !text.hasBytes("#"), key == "url" || !text.hasBytes("?") else {
            throw SeedbedError.invalid("no request can have the \(key) \(quoted(masked(url: text)))")
        }
        pattern.url = key == "urlPathTemplate" ? text : URLPattern.literal(text)
        guard key == "url" else { return pattern.withAnyQuery }
        // WireMock compares the text, so the order of the items counts, and no condition admits further ones.
        let isPlain = !text.hasBytes("&") && request.given("queryParameters") == nil
        return isPlain ? pattern : pattern.matching(urlRegex: WireMockMatcher.escaped(text))
    }

    private static func changes(forBody body: JSON) throws -> [Change] {
        if body.given("equalToJson") != nil {
            let takesMore = body.flag("ignoreExtraElements")
            return try WireMockJSON.conditions(equalTo: body).map { json in
                { takesMore ? $0.matching(json: json.compactText()) : $0.matching(onlyJSON: json) }
            }
        }
        if let path = body.given("matchesJsonPath") {
            _ = try body.given(in: "a body pattern", known: ["matchesJsonPath"])
            return try WireMockJSON.conditions(forPath: path).map { json in { $0.matching(json: json.compactText()) } }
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
