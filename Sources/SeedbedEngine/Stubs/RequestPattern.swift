#if HAS_ENGINE
/// Describes requests: a method, a URL or URL pattern, and conditions.
///
/// Make one with the members of ``RequestBuilder``.
///
/// ```swift
/// try network.verify(.post("/posts").matching(json: ["title": "Hi"]))
/// ```
public struct RequestPattern: Sendable {
    package enum Source: Sendable {
        case code(CallSite)
        case named(String)
        /// The name of a route's variable, which may hold a credential.
        case variable(String)

        package var text: String {
            switch self {
            case .code(let site): site.description
            case .named(let name): name
            case .variable(let name): "variable " + RouteName.shown(name)
            }
        }
    }

    /// The kind of traffic that a stub was made from.
    package enum Replayed: String, Sendable {
        case recording
        case archive
    }

    package var method: String?
    package var url: String
    package var conditions = Conditions()
    package var source: Source
    /// Set for a route of a collection: the query items that a request may have.
    package var collectionItems: Set<String>?
    package var replays: Replayed?
    /// The encoder and decoder of the nearest enclosing set that has any. Only stubs and rules have them.
    package var coding: JSONCoding?
    /// A mistake made while building. It is thrown where the pattern is used, which keeps builders free of `try`.
    package var problem: SeedbedError?

    package init(method: String?, url: String, source: Source) {
        self.method = method == "GET" ? method : method?.uppercased()
        self.url = url
        self.source = source
    }

    /// Splits `[METHOD ]URL`.
    package init(route: String, source: Source) {
        let route = route.trimmed
        if case (let method, let url?) = route.cut(at: " "), Self.isMethod(method) {
            self.init(method: method, url: url.trimmed, source: source)
        } else {
            self.init(method: nil, url: route, source: source)
        }
    }

    package var route: String { method.map { "\($0) \(url)" } ?? url }

    /// A copy that also matches requests with query items that it does not name.
    package var withAnyQuery: RequestPattern {
        var copy = self
        let url = url.cut(at: "#").before
        let items = url.cut(at: "?").after?.pieces("&")
        if items?.contains("*") != true { copy.url = url + (items == nil ? "?*" : "&*") }
        return copy
    }

    package var sourceText: String { replays == .recording ? source.text + ", recorded" : source.text }

    package var site: CallSite? { if case .code(let site) = source { site } else { nil } }

    private static func isMethod(_ text: String) -> Bool {
        text == "GET" || text.utf8.first?.isLetter == true && text.utf8.allSatisfy { $0.isLetter || $0 == ASCII.hyphen }
    }

    /// Checks the pattern and parses its URL.
    package func compiled() throws -> URLPattern {
        if let problem { throw problem }
        if let method, !Self.isMethod(method) {
            throw SeedbedError.invalid("\(quoted(method)) is not an HTTP method; leave the method out to match any")
        }
        for (_, condition) in conditions.all { try condition.validate() }
        return try URLPattern(url)
    }
}

extension RequestPattern: RequestBuilder, CustomStringConvertible {
    /// The pattern itself.
    public init(_ pattern: RequestPattern) { self = pattern }

    /// The pattern itself.
    public var pattern: RequestPattern {
        get { self }
        set { self = newValue }
    }

    /// The route, with credentials masked.
    public var description: String { masked(url: route) }
}
#endif
