#if HAS_ENGINE
/// A request that the app made, and what it got.
///
/// ```swift
/// let failed = network.journal.filter { $0.error != nil || $0.status == 500 }
/// ```
///
/// While an answer is under way, the entry holds as much of it as the app has.
///
/// ### In the journal of `seedctl`
///
/// The line of a request with over 128 KiB of decoded bodies, and those that queue behind it, may come after their
/// answers, so that no request waits for them. When `seedctl` ends, a file is put in the order of the requests, and
/// loses the secrets that only a later request gave away; until then, and in a pipe, those stay. `GET journal` also
/// gives requests that have not ended. The log on standard error masks each secret where it stands, and does not look
/// for it elsewhere.
public struct JournalEntry: Sendable {
    /// The request.
    public package(set) var request: StubRequest
    /// The stub or the rule that answered, as its route and where it was declared, or `nil` if none matched.
    public package(set) var stub: String?
    /// The rules that slowed the answer.
    public package(set) var slowedBy: [String] = []
    /// Whether the request went on to the real network.
    public package(set) var reachedNetwork: Bool = false
    /// The time from the request to the end of its answer, or `nil` while it has not ended.
    public package(set) var duration: Duration?
    /// How the request or its answer breaks the OpenAPI spec that the network is held to, once the answer has ended.
    public package(set) var breaches: [String] = []
    /// The request's place among all that the engine has seen, from 1.
    package var number = 0
    package var date = Date()
    /// What the app has got, with the delays that it saw. It is `nil` before anything has come, and ends in `hang`
    /// while more may come.
    package var reply: Reply?
    /// The stub's reply, if a server has made a range or a 304 of it.
    package var wholeReply: Reply?
    /// Whether the answer's body went on past the limit, and only its start is here.
    package var isBodyCut = false
    package var explanation: String?
    /// Set once a WebSocket has opened.
    package var socket: SocketLog?
    /// Set only in a redacted copy.
    package var leftOut: LeftOut?

    package init(_ request: StubRequest) { self.request = request }

    /// When the request was made.
    public var start: Date { date }

    /// The status of the answer, or `nil` if there is none, or none yet.
    public var status: Int? { head?.status }

    /// The headers of the answer. The values of a repeated name are joined with commas.
    public var responseHeaders: [String: String] {
        guard let head else { return [:] }
        return (reachedNetwork || socket != nil ? head.headers : head.sentHeaders(method: request.method)).joined
    }

    /// The body of the answer, up to 256 MiB.
    public var responseBody: Data { head.flatMap { $0.hasBody(method: request.method) ? $0.body : nil } ?? Data() }

    /// The error that the request ended with: a stub's or the network's, `timedOut`, or `cancelled` if the app
    /// stopped waiting.
    public var error: URLError? {
        guard case .error(let code) = reply?.ending else { return nil }
        return URLError(code: code, url: URL(string: request.url), message: explanation)
    }

    private var head: Reply? { reply?.hasHead == true ? reply : nil }
}

extension JournalEntry: CustomStringConvertible {
    /// The request, its result and what answered it, with credentials masked.
    public var description: String {
        var result = reply.map { $0.ending == .hang ? "\($0.status), still open" : $0.summary } ?? "waiting"
        if let socket { result += ", \(counted(socket.total, "message"))" }
        let source =
            (reachedNetwork ? "the network" : stub ?? "no stub") + slowedBy.map { ", slowed by the " + $0 }.joined()
        return stub == nil && !reachedNetwork ? "\(request) -> \(source)" : "\(request) -> \(result), \(source)"
    }
}
#endif
