import SeedbedEngine

/// The requests that count as one: those of one method that one stub or collection answers, or with one path and no
/// stub.
package struct FailureTarget: Sendable, CustomStringConvertible {
    let method: String
    let path: String
    /// Where the stub was declared. It is kept only if the method and the path alone could mean another target.
    var source: String?
    /// Names the stub or collection that answers, the same way in each run. It is not part of `SEEDBED_FAILURE`.
    var answerer: String?

    /// The path with `*` for each segment that is masked, or that looks made anew in each run.
    var steadyPath: String { Self.steady(path) }
    var sourceSuffix: String { source.map { " " + $0 } ?? "" }
    package var description: String { printable("\(method) \(path)\(sourceSuffix)") }

    /// Call it under the engine's lock.
    func includes(_ request: StubRequest, answeredBy stubs: [InstalledStub]) -> Bool {
        guard request.method == method else { return false }
        if let answerer { return answerer == Self.answerer(of: request, stubs) }
        let other = FailureTarget(request, answeredBy: stubs)
        return (path == other.path || path == other.steadyPath) && (source == nil || source == other.source)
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

extension FailureTarget {
    /// Call it under the engine's lock, unless there are no stubs.
    init(_ request: StubRequest, answeredBy stubs: [InstalledStub]) {
        let sources = stubs.map { printable("\($0.stub.pattern.sourceText)#\(Self.place(of: $0) + 1)") }
        method = request.method
        path = Self.path(of: request)
        source = stubs.isEmpty ? Self.host(of: request) : sources.joined(separator: "+")
        answerer = Self.answerer(of: request, stubs)
    }
}
