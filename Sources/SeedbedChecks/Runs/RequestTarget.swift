import SeedbedEngine

/// The requests that count as one: those of one method that one stub or collection answers, or with one path and no
/// stub.
package struct RequestTarget: Sendable, CustomStringConvertible {
    let method: String
    let path: String
    /// Where the stub was declared. It is kept only if the method and the path alone could mean another target.
    var source: String?
    /// Names the stub or collection that answers, the same way in each run. It is not part of `SEEDBED_FAILURE`.
    private(set) var answerer: String?
    /// Set if it is not the first of those requests but the last, which only its path and query tell from the others.
    private(set) var lastURL: (text: String, matcher: Matcher)?

    /// The same for all requests that count as one.
    var key: [String?] { [method, answerer] }
    /// The path with `*` for each segment that is masked, or that looks made anew in each run.
    var steadyPath: String { Self.steady(path) }
    /// The target as `SEEDBED_FAILURE` names it.
    var name: String { "\(method) \(lastURL?.text ?? steadyPath)\(sourceSuffix)" }
    package var description: String { printable("\(method) \(lastURL?.text ?? path)\(sourceSuffix)") }
    private var sourceSuffix: String { source.map { " " + $0 } ?? "" }

    /// The target of a request.
    init(_ request: StubRequest, answeredBy stubs: [InstalledStub]) {
        let sources = stubs.map { printable("\($0.stub.pattern.sourceText)#\(Self.place(of: $0) + 1)") }
        method = request.method
        path = Self.path(of: request)
        source = stubs.isEmpty ? Self.host(of: request) : sources.joined(separator: "+")
        answerer = Self.answerer(of: request, stubs)
    }

    /// The target that a user has named. Without a `?`, it takes any query.
    init(method: String, url: String, source: String?) throws {
        self.method = method.uppercased()
        self.source = source
        path = url.cut(at: "?").before
        if url != path { lastURL = try narrowed(to: url).lastURL }
    }

    /// Only those of the requests whose path and query fit a pattern.
    func narrowed(to url: String) throws -> RequestTarget {
        let pattern = RequestPattern(method: method, url: url, source: .named(""))
        var copy = self
        copy.lastURL = (url, Matcher(pattern, url: try pattern.compiled()))
        return copy
    }

    func includes(_ request: StubRequest, answeredBy stubs: [InstalledStub]) -> Bool {
        guard request.method == method, lastURL?.matcher.mayMatch(routeOf: request) != false else { return false }
        if let answerer { return answerer == Self.answerer(of: request, stubs) }
        let other = RequestTarget(request, answeredBy: stubs)
        let isOnPath = lastURL != nil || path == other.path || path == other.steadyPath
        return isOnPath && (source == nil || source == other.source)
    }

    private static func steady(_ path: String) -> String {
        path.pieces("/").map { $0.contains(maskText) || ValueShape($0) == .generated ? "*" : $0 }.joined(separator: "/")
    }

    private static func path(of request: StubRequest) -> String { masked(url: NormalURL(request.url)?.path ?? "/") }
    private static func host(of request: StubRequest) -> String { NormalURL(request.url)?.host ?? "" }

    /// All routes of a collection count as one.
    private static func place(of stub: InstalledStub) -> Int { stub.isCollection ? 0 : stub.order }

    /// Stubs on one line can have the same label, so their place in their set counts too.
    private static func answerer(of request: StubRequest, _ stubs: [InstalledStub]) -> String {
        stubs.isEmpty
            ? host(of: request) + steady(path(of: request)) : stubs.reduce("") { $0 + $1.label + String(place(of: $1)) }
    }
}
