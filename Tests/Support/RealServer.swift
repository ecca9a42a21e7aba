import SeedbedHost

/// A small HTTP server on loopback that plays the real network. Requests of no scope may reach it.
package final class RealServer: Sendable {
    package struct Request: Sendable {
        package let method: String
        package let target: String
        /// By lower-case name.
        package let headers: [String: String]
        package var body = Data()

        package var text: String { String(decoding: body, as: UTF8.self) }
    }

    package struct State {
        package var requests: [Request] = []
        /// How many connections have ended.
        package var hangUps = 0
        var open: [RawSocket]? = []
    }

    package let port: Int
    package let state = Monitor(State())

    private let host = Locked("127.0.0.1")

    package var origin: String { "http://\(host.value):\(port)" }
    package var requests: [Request] { state.read(\.requests) }

    /// - Parameter answer: Writes the response. If it writes none, the request hangs.
    package init(keepsRequests: Bool = true, _ answer: @escaping @Sendable (Request, RawSocket) -> Void) throws {
        allowManyDescriptors()
        let (listener, port) = try RawSocket.bound(listening: true)
        self.port = port
        Thread.detachNewThread { [state] in
            while state.read({ $0.open != nil }) {
                guard let socket = listener.accepted(), state.update({ $0.open?.append(socket) }) != nil else {
                    continue
                }
                Thread.detachNewThread {
                    while let request = Self.request(on: socket) {
                        if keepsRequests { state.update { $0.requests.append(request) } }
                        answer(request, socket)
                    }
                    state.update { state in
                        state.hangUps += 1
                        state.open?.removeAll { $0 === socket }
                    }
                }
            }
        }
    }

    /// A server that answers every request with "real".
    package convenience init() throws { try self.init { _, socket in socket.respond("real") } }

    deinit { stop() }

    package func url(_ target: String) -> URL { URL(string: origin + target)! }

    /// Gives it a name that is not among the suite's real hosts, so that a request of no scope may not reach it.
    package func closeToStrays() { host.exchange("localhost") }

    package func stop() {
        let open = state.update { state in
            defer { state.open = nil }
            return state.open
        }
        guard let open else { return }
        for socket in open { socket.shutDown() }
        _ = try? RawSocket(connectingTo: port)
    }

    private static func request(on socket: RawSocket) -> Request? {
        guard let lines = socket.read(through: "\r\n\r\n")?.pieces("\n").map(\.trimmed),
            case let words = lines[0].pieces(" "), words.count == 3
        else { return nil }
        let pairs = lines.dropFirst().filter { !$0.isEmpty }.map { $0.cut(at: ":") }.map {
            ($0.lowercased(), $1?.trimmed ?? "")
        }
        var request = Request(method: words[0], target: words[1], headers: Dictionary(pairs) { "\($0), \($1)" })
        if request.headers["expect"] != nil { socket.write("HTTP/1.1 100 Continue\r\n\r\n") }
        request.body = socket.read(count: Int(request.headers["content-length"] ?? "") ?? 0) ?? Data()
        while request.headers["transfer-encoding"] != nil,
            let size = Int(socket.read(through: "\r\n")?.trimmed ?? "", radix: 16)
        {
            request.body += socket.read(count: size + 2)?.dropLast(2) ?? Data()
            if size == 0 { break }
        }
        return request
    }
}

extension RawSocket {
    package func respond(_ text: String = "", status: Int = 200, headers: [String] = []) {
        respond(Data(text.utf8), status: status, headers: headers)
    }

    package func respond(json: String, status: Int = 200, headers: [String] = []) {
        respond(json, status: status, headers: ["Content-Type: application/json"] + headers)
    }

    package func respond(_ body: Data, status: Int = 200, headers: [String] = []) {
        let lines = ["HTTP/1.1 \(status) Status"] + headers + ["Content-Length: \(body.count)", "", ""]
        write(Data(lines.joined(separator: "\r\n").utf8) + body)
    }
}
