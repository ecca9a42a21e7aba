import Seedbed
import SeedbedChecks
import SeedbedEngine
import SeedbedIO

/// Serves stubs over HTTP/1.1 and WebSocket on 127.0.0.1, for web views, background sessions and apps that do not link Seedbed.
///
/// ```swift
/// let server = try StubServer([.get("/posts").json("[]")])
/// defer { server.stop() }
/// webView.load(URLRequest(url: server.url.appendingPathComponent("posts")))
/// ```
///
/// Without a `proxy` it never forwards a request: a miss is a 404 with the explanation, and a `network` stub is a 502.
///
/// ### What it answers
///
/// Keep-alive, chunked bodies both ways, `Expect: 100-continue` and `HEAD` work.
///
/// - A miss, whatever `unmatched` says: 404, with the explanation. The test fails, unless it calls
///   `network.allowMisses()`.
/// - A `network` stub without a proxy: 502.
/// - An `error` stub: the connection is closed, after the chunks if there are any.
/// - A closure that throws: 500, and the test fails at `stop()`.
/// - A malformed request: 400.
/// - A `Host` other than `127.0.0.1`, `localhost` or `[::1]`: 403, so that a web page cannot reach the port by a name
///   of its own.
/// - An `Origin` that is neither on loopback nor in `allowedOrigins`: 403, before any stub or the proxy sees the request.
///   The test fails as it does for a miss.
/// - A body or headers past the <doc:Limits>: 413 or 431.
///
/// ### Browsers and players
///
/// - `Range`: answers one range of a whole 200 body with a 206 or a 416, and obeys `If-Range`. Several ranges get the
///   whole body, and so does any if the stub has `Accept-Ranges: none`.
/// - Validators: answers 304 if `If-None-Match` or `If-Modified-Since` matches the stub's `ETag` or `Last-Modified`.
/// - `Date`: adds it, unless the stub has one.
/// - Other origins: lets a page on loopback, or of an origin in `allowedOrigins` (`--allow-origin`), make any request
///   with cookies and read the whole answer. A web view that shows a file or a string has the origin `null`. Preflights
///   are not journalled, unless an `OPTIONS` stub answers them.
/// - `Location`, `Content-Location`, `Link`: rewrites a URL of a served origin to the server's own, also one that
///   starts with `//`.
/// - Cookies: drops `Domain`. Drops `Secure` too, unless a browser needs it: for `__Host-`, `__Secure-`,
///   `SameSite=None` and `Partitioned`.
///
/// The journal has the 206 or 304 that the client got, with the stub's own URLs and cookies.
///
/// ### As a proxy
///
/// The proxy streams answers, drops hop-by-hop headers and keeps no cookies. It talks to no other origin, so a redirect
/// goes back to the client. If the origin does not answer, the client gets a 502 with the cause. Bodies arrive
/// uncompressed, and what a slow client has not yet read is held in memory. Requests go out through `URLSession`, which
/// cannot pass everything on as it is:
///
/// - A `GET` with a body: 502.
/// - A bare `%` or `|` in the URL: it is escaped.
/// - A `Set-Cookie` with `, q=2` outside quotes: it becomes two cookies, since `URLSession` joins real ones with the
///   same comma.
/// - An interim response, such as 103: it is dropped.
/// - On Apple's platforms, a request without `Accept`, `Accept-Language` or `User-Agent`, or a `POST` without
///   `Content-Type`: it gains that header.
/// - On Linux, open streams: Foundation keeps a core busy, and other requests slow down: to 17 ms beside 500 streams.
/// - On Linux, a response header that is not UTF-8: 502, "Failed writing header".
///
/// ### WebSockets
///
/// `StubServer` and `seedctl serve` speak RFC 6455: connect to the server's URL with `ws` in place of `http`. They
/// agree to no extension, such as compression, and forward no socket, even as a proxy.
///
/// The server closes a socket with these codes:
///
/// - An unmasked or otherwise malformed frame: 1002.
/// - Text that is not UTF-8: 1007.
/// - A message over the size limit: 1009.
public final class StubServer: Sendable {
    /// The server's stubs and journal.
    public let network: StubNetwork
    /// `http://127.0.0.1:PORT`, without a path.
    public let url: URL
    private let listener: Listener
    private let report: ServerReport

    /// Starts serving.
    ///
    /// - Parameters:
    ///   - stubs: What answers the requests. Without an `origin`, their schemes, hosts and ports are ignored.
    ///   - port: The port, or 0 for one that the system picks.
    ///   - origin: The one origin to stand in for, such as `https://api.example.com`. It is needed where routes of
    ///     several hosts collide.
    ///   - proxy: The origin that gets what no stub answers, and the requests of `network` stubs.
    ///   - allowedOrigins: The origins whose pages may call the server, besides those on loopback. A page from a
    ///     file or a string has the origin `null`.
    ///   - file: The file to show a failure in.
    ///   - line: The line to show a failure at.
    /// - Throws: A `SeedbedError` for an invalid stub, colliding routes, or a port that cannot be opened.
    public init(
        _ stubs: Stubs = Stubs(), port: UInt16 = 0, origin: String? = nil, proxy: String? = nil,
        allowedOrigins: [String] = [], file: StaticString = #filePath, line: UInt = #line
    ) throws {
        let origin = try origin.map { try Self.checked(origin: $0, for: stubs) }
        let proxy = try proxy.map { try Proxy(to: $0, from: port) }
        let crossOrigin = try CrossOrigin(allowing: allowedOrigins)
        let serving = Engine.Serving(forwards: proxy != nil) { reply, request in
            reply.narrowed(toRangeOf: request)
        }
        let engine = Engine(unmatched: proxy == nil ? .fail : .network, ignoresOrigin: origin == nil, serving: serving)
        let network = try StubNetwork(stubs, engine: engine)
        listener = try Listener(port: port, isProxy: proxy != nil) { socket in
            HTTPConnection(
                stream: HTTPStream(socket), network: network, origin: origin, proxy: proxy, crossOrigin: crossOrigin
            ).serve()
        }
        StrayRequests.addServer(port: listener.port)
        url = URL(string: "http://127.0.0.1:\(listener.port)")!
        self.network = network
        report = ServerReport(of: network, site: CallSite(file, line))
    }

    deinit { stop() }

    /// Frees the port and ends every connection. If a request found no stub, or a closure threw, the test fails now.
    ///
    /// Releasing the server stops it too, so keep it for as long as it is needed: `defer { server.stop() }`. A server that
    /// is not stopped reports when the scope that it was started in ends, or else fails the test process as that exits.
    public func stop() {
        if !network.peer.read(\.isClosed) { StrayRequests.removeServer(port: listener.port) }
        listener.stop()
        report.close()
    }

    private static func checked(origin text: String, for stubs: Stubs) throws -> String {
        let origin = try Origin.checked(text.asHTTPURL)
        let patterns = try (stubs.all + stubs.collectionRoutes).map { try $0.compiled() }
        guard
            patterns.isEmpty
                || patterns.contains(where: { $0.matches(origin: origin) || $0.matches(origin: origin.asSocketURL) })
        else {
            let guess = nearest(to: origin, among: Set(patterns.map(\.normal.origin)).sorted())
            throw SeedbedError.invalid("No stub is for the origin \(origin); did you mean \(guess)?")
        }
        return origin
    }
}
