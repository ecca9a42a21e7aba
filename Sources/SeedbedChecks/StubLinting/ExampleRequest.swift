import SeedbedEngine

/// A request that meets a pattern's conditions, with no more headers and fields than they ask for.
package struct ExampleRequest {
    /// What stands for each wildcard. No pattern names it.
    private static let filler = "zq9x7"

    package private(set) var headers: [String: String] = [:]
    package private(set) var body: Data?
    /// The headers whose values are made up.
    package private(set) var guessedHeaders: [String] = []
    /// Whether the conditions do not spell out a whole body.
    package private(set) var isBodyGuessed = false

    /// The query items that the conditions ask for, spelled as in a URL.
    package let query: [String]
    /// Whether a value in `query` is made up.
    package let isQueryGuessed: Bool
    private let url: URLPattern
    private let method: String?
    private let takesAnyQuery: Bool

    /// - Parameter given: Further headers. A condition on one value of a header, such as an expired token, overrules.
    package init(for pattern: RequestPattern, url: URLPattern, headers given: [String: String] = [:]) {
        self.url = url
        method = pattern.method
        takesAnyQuery = pattern.conditions.takesAnyQuery
        let outline = pattern.conditions.outline
        query = Self.items(outline.query)
        isQueryGuessed = outline.query.contains { $0.value == nil && $0.condition != .absent }
        makeBody(from: outline)
        let stated = outline.headers.filter { $0.value != nil || $0.condition == .absent }
        for field in given.map({ RequestPattern.Field($0.key, $0.value) }) + stated {
            headers = headers.filter { !$0.key.equalsIgnoringCase(field.name) }
            headers[field.name] = field.value
        }
        for field in outline.headers where !headers.keys.contains(where: field.name.equalsIgnoringCase) {
            headers[field.name] = field.condition.example(filler: Self.filler)
            if field.condition != .absent { guessedHeaders.append(field.name) }
        }
    }

    /// The request at URLs that only the pattern's wildcards admit: one, or one for each of several depths of a `**`.
    var atUnusualURLs: [StubRequest] {
        let origin = url.normal.origin.isEmpty ? "https://*" : url.normal.origin
        let query =
            url.items.map { "\($0.name)=\($0.value.shape)" } + self.query + (url.isOpen || takesAnyQuery ? ["*=*"] : [])
        let depths = url.segments?.contains { $0.text == "**" } == true ? [0, 1, 2, 9] : [0]
        return depths.map { depth in
            let segments = url.segments?.map {
                $0.text == "**" ? String(repeating: "/*", count: depth) : "/" + $0.shape
            }
            let pattern = origin + (segments?.joined() ?? url.normal.path) + "?" + query.joined(separator: "&")
            return StubRequest(
                method: method ?? "UNUSUAL", url: pattern.pieces("*").joined(separator: Self.filler), headers: headers,
                body: body ?? Data())
        }
    }

    private mutating func makeBody(from outline: RequestOutline) {
        if let text = outline.text {
            let spelled = text.example(filler: Self.filler) ?? ""
            isBodyGuessed = text.exactText == nil
            setBody(spelled, type: JSON.isValid(Data(spelled.utf8)) ? MediaType.json : MediaType.text)
        } else if outline.json != nil || outline.operation != nil {
            var json = outline.json.flatMap(Self.value)
            // An operation's name is not its document.
            let hasDocument = json?["query"] != nil || url.normal.query.contains { $0.name == "query" }
            isBodyGuessed = outline.json?.isLiteral == false || outline.operation != nil && !hasDocument
            if let operation = outline.operation, isBodyGuessed {
                json = .object((json?.members ?? []) + [JSON.Member("operationName", .string(operation))])
            }
            if let json { setBody(json.compactText(), type: MediaType.json) }
        } else {
            let items = Self.items(outline.form)
            isBodyGuessed = outline.form.contains { $0.value == nil && $0.condition != .absent }
            if !items.isEmpty { setBody(items.joined(separator: "&"), type: MediaType.form) }
        }
        if !outline.isComplete { isBodyGuessed = true }
    }

    private static func items(_ fields: [RequestPattern.Field]) -> [String] {
        fields.compactMap { field in
            field.condition.example(filler: filler).map { percentEncoded(field.name) + "=" + percentEncoded($0) }
        }
    }

    private mutating func setBody(_ text: String, type: String) {
        body = Data(text.utf8)
        headers["Content-Type"] = type
    }

    private static func value(for condition: JSON) -> JSON? {
        // A glob matches only strings, so `$any` gets a number.
        if condition == .any { return .number("0.9173") }
        if let wildcard = condition.wildcard { return wildcard.example(filler: filler).map(JSON.string) }
        switch condition {
        case .array(let elements): return .array(elements.compactMap(value))
        case .object(let members):
            return .object(members.compactMap { member in value(for: member.value).map { .init(member.key, $0) } })
        default: return condition
        }
    }
}
