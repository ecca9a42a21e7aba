import SeedbedControl
import SeedbedCore
import SeedbedWire

/// The framing of one HTTP/1.1 connection. What the requests mean is up to its user.
struct HTTPStream {
    /// How long a client may send or take nothing.
    private static let idleSeconds = 300.0

    let socket: Socket
    let reader: ByteReader

    init(_ socket: Socket) {
        self.socket = socket
        reader = ByteReader(socket)
        reader.timeout = Self.idleSeconds
    }

    /// Gives each request to `answer`, which returns whether the connection stays open. It may throw a refusal.
    func serve(_ answer: (HTTPRequestHead) throws -> Bool) {
        do {
            while try withAutoreleasePool({ try answer(HTTPRequestHead(from: reader)) }) {}
        } catch let refusal as HTTPRefusal {
            try? send(ResponsePlan(status: refusal.status, explaining: refusal.reason), method: "GET", isLast: true)
        } catch {
            return
        }
        // Closing with input unread would reset the connection, and the client might lose the answer.
        socket.endWriting()
        reader.timeout = 2
        let deadline = DispatchTime.now() + 10
        while .now() < deadline, (try? reader.read(16 << 10)) != nil {}
    }

    func body(of head: HTTPRequestHead) throws -> Data {
        if head.expectsContinue { try write(Data("HTTP/1.1 100 Continue\r\n\r\n".utf8)) }
        return try head.readBody(from: reader)
    }

    /// Sends a whole response at once.
    func send(_ plan: ResponsePlan, method: String, isLast: Bool) throws {
        let head = Self.head(status: plan.status, headers: plan.sentHeaders(method: method), isLast: isLast)
        try write(plan.hasBody(method: method) ? head + plan.body : head)
    }

    /// Waits for the first value that `probe` gives, and throws if the client hangs up first.
    func wait<State, Value: Sendable>(on monitor: Monitor<State>, _ probe: @escaping @Sendable (inout State) -> Value?)
        throws -> Value
    {
        while true {
            if let value = monitor.block(timeout: .milliseconds(200), probe) { return value }
            if socket.hasHungUp { throw Socket.Closed() }
        }
    }

    func write(_ data: Data) throws { try socket.write(data, timeout: Self.idleSeconds) }

    /// The status line and the headers, with a `Date` unless they have one.
    static func head(status: Int, headers: [Header], isLast: Bool) -> Data {
        var lines = ["HTTP/1.1 \(status) \(reasonPhrase(for: status))"] + headers.map { "\($0.name): \($0.value)" }
        if headers.value("Date") == nil { lines.append("Date: " + HTTPDate.formatter.string(from: Date())) }
        if isLast { lines.append("Connection: close") }
        return Data((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8)
    }
}
