import SeedbedCore

/// The least ordinary requests of a pattern: each wildcard has a value that no pattern names, and there are no more
/// headers and fields than it asks for.
enum OddRequests {
    private static let odd = "zq9x7"

    static func make(for matcher: Matcher) -> [StubRequest] {
        let (url, conditions) = (matcher.url, matcher.pattern.conditions)
        var request = StubRequest(method: matcher.pattern.method ?? "ODD", url: "")
        for field in conditions.headers { request.headers[field.name] = text(for: field.condition) }
        var json = conditions.json.flatMap(value)
        if let operation = conditions.graphQL {
            json = .object((json?.members ?? []) + [.init("operationName", .string(operation))])
        }
        let form = conditions.form.compactMap { field in
            text(for: field.condition).map { percentEncoded(field.name) + "=" + percentEncoded($0) }
        }
        request.body = Data((conditions.text ?? json?.compactText() ?? form.joined(separator: "&")).utf8)

        let origin = url.normal.origin.isEmpty ? "https://*" : url.normal.origin
        let query = url.items.map { "\($0.name)=\($0.value.shape)" } + (url.isOpen ? ["*=*"] : [])
        let depths = url.segments?.contains { $0.text == "**" } == true ? [0, 1, 2, 9] : [0]
        return depths.map { depth in
            let segments = url.segments?.map {
                $0.text == "**" ? String(repeating: "/*", count: depth) : "/" + $0.shape
            }
            let pattern = origin + (segments?.joined() ?? url.normal.path) + "?" + query.joined(separator: "&")
            request.url = pattern.pieces("*").joined(separator: odd)
            return request
        }
    }

    private static func text(for condition: ValueCondition) -> String? {
        switch condition.kind {
        case .equal(let text): text
        case .glob(let pattern): TextGlob(pattern).pieces.map { String(lossy: $0) }.joined(separator: odd)
        case .any: odd
        case .absent: nil
        }
    }

    private static func value(for condition: JSON) -> JSON? {
        // A glob matches only strings, so `$any` gets a number.
        if condition == .any { return .number("0.9173") }
        if let wildcard = condition.wildcard { return text(for: wildcard).map(JSON.string) }
        switch condition {
        case .array(let elements): return .array(elements.compactMap(value))
        case .object(let members):
            return .object(members.compactMap { member in value(for: member.value).map { .init(member.key, $0) } })
        default: return condition
        }
    }
}
