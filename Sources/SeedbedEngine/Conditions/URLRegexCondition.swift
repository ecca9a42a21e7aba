#if HAS_ENGINE
extension RequestBuilder {
    /// Requires that the whole path and query, as they were sent, match a regular expression.
    ///
    /// ```swift
    /// Stub.get("/**").matching(urlRegex: #"/posts/\d+(\?.*)?"#)
    /// ```
    public func matching(urlRegex regex: String) -> Self { requiring(URLRegexCondition<WithQuery>(regex)).narrowed }

    /// Requires that the whole path matches a regular expression, and takes any query.
    public func matching(pathRegex regex: String) -> Self { requiring(URLRegexCondition<PathOnly>(regex)).narrowed }

    /// If the URL's path is just `/**`, it is narrowed to the literal start of the expression, so that the route index
    /// can find the stub quickly.
    var narrowed: Self {
        let (origin, rest) = NormalURL.split(url: pattern.url)
        let conditions = pattern.conditions
        let literals =
            conditions[URLRegexCondition<WithQuery>.self]?.literals
            ?? conditions[URLRegexCondition<PathOnly>.self]?.literals
        guard rest == "/**", let start = literals?[0].cut(at: "?").before, start.hasPrefix("/") else { return self }
        var copy = self
        copy.pattern.url = origin + URLPattern.literal(start.pieces("/").dropLast().joined(separator: "/")) + rest
        return copy
    }
}

enum WithQuery {}
enum PathOnly {}

struct URLRegexCondition<Part> {
    let regex: String
    /// Text that every match holds. The first piece, which may be empty, is its start.
    private(set) var literals = [""]

    init(_ regex: String) {
        self.regex = regex
        // Stop at the first group or character class: text in a group may be optional, and a class may hold any
        // bracket.
        var rest = regex.utf8.dropFirst(regex.hasPrefix("^") ? 1 : 0)
        var pieces: [[UInt8]] = [[]]
        while let byte = rest.popFirst(), !byte.isOne(of: "([{|)") {
            let escaped = byte == ASCII.backslash ? rest.popFirst() : nil
            if let escaped, escaped.isAlphanumeric, !escaped.isOne(of: "dws") { break }
            let isLiteral = escaped.map { !$0.isAlphanumeric } ?? !byte.isOne(of: ".*+?^$")
            let isSure = isLiteral && (escaped ?? byte).isASCII && rest.first?.isOne(of: "*?{") != true
            if isSure { pieces[pieces.count - 1].append(escaped ?? byte) } else { pieces.append([]) }
        }
        // With a `|` outside all groups, as in `a|b`, no text is common to all matches.
        var outer = regex
        for inner in [#"\\."#, #"\[[^\[\]]*\]"#] + Array(repeating: #"\([^()]*\)"#, count: 3) where outer.hasBytes("|")
        {
            outer = outer.replacingOccurrences(of: inner, with: "", options: .regularExpression)
        }
        if !outer.hasBytes("|") { literals = pieces.map { String(lossy: $0) } }
    }
}

extension URLRegexCondition: Condition {
    static var key: String { Part.self == PathOnly.self ? "pathRegex" : "urlRegex" }
    static var readsBody: Bool { false }
    static var takesAnyQuery: Bool { true }

    init(from reader: StubReader) throws { self.init(try reader.json.string()) }
    var written: JSON { .string(regex) }
    func describe(in outline: inout RequestOutline) { outline.hasURLRegex = true }

    func validate() throws {
        try RegularExpression.whole(regex)
        guard !literals[0].isEmpty && !literals[0].hasPrefix("/") else { return }
        throw SeedbedError.invalid(
            "\(Self.key) starts at the path's /; give a host in the URL, as https://example.com/**")
    }

    func adding(_ other: Self) throws -> Self { throw SeedbedError.invalid("\(Self.key) is given twice; keep one") }

    func holds(for request: ParsedRequest) -> Bool {
        let text = Self.text(of: request)
        return literals.allSatisfy { $0.isEmpty || text.hasBytes($0) }
            && RegularExpression.matches(regex, text, in: request.trial)
    }

    func differences(from request: ParsedRequest) -> [Difference] {
        if holds(for: request) { return [] }
        let sent = quoted(masked(url: Self.text(of: request)))
        return [Difference(Self.key, has: sent, wants: "all of it to match " + quoted(masked(url: regex)))]
    }

    private static func text(of request: ParsedRequest) -> String {
        Part.self == PathOnly.self ? request.sentTarget.cut(at: "?").before : request.sentTarget
    }
}
#endif
