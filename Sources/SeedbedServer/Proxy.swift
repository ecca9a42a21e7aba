import Seedbed
import SeedbedEngine
import SeedbedIO

/// Passes requests on to one real origin, and streams its answers back.
struct Proxy: Sendable {
    /// These describe one connection (RFC 9110, section 7.6.1).
    private static let hopHeaders: Set<String> = [
        "connection", "keep-alive", "proxy-connection", "proxy-authenticate", "proxy-authorization", "te", "trailer",
        "transfer-encoding", "upgrade",
    ]

    let origin: String
    private let client = UpstreamClient(connectionLimit: Listener.connectionLimit)

    /// - Parameter port: The server's own port.
    init(to text: String, from port: UInt16) throws {
        origin = try Origin.checked(text)
        guard !Origin.loopbackHosts.contains(where: { origin == "http://\($0):\(port)" }) else {
            throw SeedbedError.invalid("The proxy's origin \(origin) is this server itself; name the real one.")
        }
    }

    /// Returns when the answer has ended. If none comes, the client gets a 502 with the cause.
    func forward(
        _ request: StubRequest, target: String, as alteration: Alteration, stub: String, to writer: inout ResponseWriter
    ) throws {
        let feed = Delivery(EventQueue(bytesPerSecond: alteration.bytesPerSecond))
        let listener = Self.listener(for: request, as: alteration, stub: stub, into: feed)
        let upstream = UpstreamRequest { listener(Self.forClient($0)) }
        defer {
            upstream.cancel()
            feed.close()
        }
        if request.method == "GET", !request.body.isEmpty {
            let cause = "\(request) has a body, and URLSession sends none with a GET; stub this route."
            feed.send(.end(SeedbedError.invalid(cause)))
        } else if let real = urlRequest(for: request, target: target) {
            client.send(real, as: upstream)
        } else {
            feed.send(.end(URLError(.badURL)))
        }
        try writer.relay(feed) { error in
            let name = ErrorNames.name(of: error.urlErrorCode)
            let cause =
                "\(request.method) \(masked(url: origin + target)) failed with \(name): \(error.localizedDescription)"
                + (Descriptors.areScarce ? "\nThe likely cause is that \(Descriptors.shortage)." : "")
            return Reply(status: 502, explaining: (error as? SeedbedError)?.message ?? cause)
        }
    }

    private func urlRequest(for request: StubRequest, target: String) -> URLRequest? {
        // The target starts with "/", so the host stays.
        guard let url = URL(string: origin + Self.escaped(target)) else { return nil }
        var real = URLRequest(url: url, timeoutInterval: Limits.delaySeconds)
        real.httpMethod = request.method
        real.httpBody = request.body.isEmpty ? nil : request.body
        for header in Self.endToEnd(request.headers.map(Header.init))
        where !["host", "content-length", "expect"].contains(header.name.lowercased()) {
            real.setValue(header.value, forHTTPHeaderField: header.name)
        }
        // The session would decode a compressed body, after which its length and ranges would be wrong.
        real.setValue("identity", forHTTPHeaderField: "Accept-Encoding")
        #if !canImport(Darwin)
        // Foundation adds these where they are missing, and curl leaves out a header whose value is only a space.
        for name in ["Accept", "Accept-Language", "Content-Type", "User-Agent"] where request.header(name) == nil {
            real.setValue(" ", forHTTPHeaderField: name)
        }
        #endif
        return real
    }

    /// Escapes what browsers send bare and `URL` refuses. Left to itself, `URL` would escape every escape as well.
    private static func escaped(_ target: String) -> String {
        let pieces = percentEncoded(target, keeping: "-._~!$&'()*+,;=:@/?%").pieces("%")
        let escapes = pieces.dropFirst().map { piece in
            (piece.utf8.prefix(2).compactMap(\.hexValue).count == 2 ? "%" : "%25") + piece
        }
        return pieces[0] + escapes.joined()
    }

    private static func listener(
        for request: StubRequest, as alteration: Alteration, stub: String, into feed: Delivery
    ) -> Delivery.Listener {
        guard !alteration.isEmpty else { return { feed.send($0) } }
        let altered = Delivery()
        altered.listen { event in
            guard case .head(var head, _) = event else { return feed.send(event) }
            head.headers = head.sentHeaders(method: request.method)
            feed.send(.head(head))
        }
        return alteration.filter(into: altered, method: request.method, place: "\(stub) cannot answer \(request)")
    }

    /// Keeps a stated length only where it holds: the session decodes bodies, and may hold back that of a redirect
    /// or a challenge.
    private static func forClient(_ event: ResponseEvent) -> ResponseEvent {
        guard case .head(var head, _) = event else { return event }
        let isExact = (200..<300).contains(head.status) && head.headers.value("Content-Encoding") == nil
        head.headers = endToEnd(head.headers).filter {
            !$0.isNamed("Content-Encoding") && (isExact || !$0.isNamed("Content-Length"))
        }
        return .head(head)
    }

    private static func endToEnd(_ headers: [Header]) -> [Header] {
        let dropped = hopHeaders.union(headers.value("Connection")?.lowercased().pieces(",").map(\.trimmed) ?? [])
        return headers.filter { !dropped.contains($0.name.lowercased()) }
    }
}
