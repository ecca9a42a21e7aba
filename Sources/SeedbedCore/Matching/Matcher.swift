#if HAS_ENGINE
import Foundation

/// A request pattern that is ready to be matched.
package struct Matcher: Sendable {
    package let url: URLPattern
    /// Whether the pattern asks nothing of the headers and the body.
    let isUnconditional: Bool
    /// Whether the scheme, host and port are left out of the comparison, as a server without an origin does.
    let ignoresOrigin: Bool
    package let pattern: RequestPattern

    package init(_ pattern: RequestPattern, url: URLPattern, ignoresOrigin: Bool = false) {
        self.pattern = pattern
        self.url = url
        isUnconditional = pattern.conditions.count == 0
        self.ignoresOrigin = ignoresOrigin
    }

    var admittedItems: Set<String> { pattern.conditions.graphQL == nil ? [] : ParsedRequest.graphQLItems }

    package func matches(_ request: ParsedRequest) -> Bool {
        (ignoresOrigin || url.matches(origin: request.url.origin)) && matchesRoute(of: request)
            && matchesHeaders(of: request) && matchesBody(of: request)
    }

    /// Whether the method, path and query match, on any origin.
    func matchesRoute(of candidate: ParsedRequest) -> Bool {
        guard matchesMethod(of: candidate), url.matchesPath(of: candidate) else { return false }
        if url.items.isEmpty && candidate.url.query.isEmpty { return true }
        let (missing, extra) = url.compare(query: candidate.url.query, admitting: admittedItems)
        return missing.isEmpty && extra.isEmpty
    }

    /// The request with the path parameters that this pattern names.
    package func capturing(_ request: StubRequest) -> StubRequest {
        var copy = request
        copy.pathParameters.merge(url.parameters(in: ParsedRequest(request))) { $1 }
        return copy
    }

    func matchesMethod(of candidate: ParsedRequest) -> Bool {
        guard let method = pattern.method else { return true }
        return method == candidate.request.method
    }

    func matchesHeaders(of candidate: ParsedRequest) -> Bool {
        isUnconditional || pattern.conditions.headers.allSatisfy { Self.has(header: $0, candidate) }
    }

    func matchesBody(of candidate: ParsedRequest) -> Bool {
        if isUnconditional { return true }
        let conditions = pattern.conditions
        if let operation = conditions.graphQL, operation != candidate.graphQLOperation { return false }
        if let text = conditions.text, Data(text.utf8) != candidate.request.body { return false }
        if let json = conditions.json, json.firstMismatch(in: candidate.json) != nil { return false }
        return conditions.form.isEmpty || conditions.form.allSatisfy { Self.has(field: $0, candidate) }
    }

    static func has(header: RequestPattern.Field, _ candidate: ParsedRequest) -> Bool {
        guard let actual = candidate.request.header(header.name) else { return false }
        guard let wanted = header.value, wanted != actual else { return true }
        // Cookies have no fixed order, and a session sends all that it has.
        return header.name.equalsIgnoringCase("Cookie")
            && Set(wanted.pieces(";").map(\.trimmed)).isSubset(of: actual.pieces(";").map(\.trimmed))
    }

    static func has(field: RequestPattern.Field, _ candidate: ParsedRequest) -> Bool {
        candidate.form.contains { $0.name == field.name && $0.value == field.value ?? $0.value }
    }
}
#endif
