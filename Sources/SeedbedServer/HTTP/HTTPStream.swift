import Seedbed
import SeedbedEngine
import SeedbedIO

/// The framing of one HTTP/1.1 connection. What the requests mean is up to its user.
struct HTTPStream {
    /// How long a client may go without sending or reading before it is disconnected.
    private static let idleSeconds = 300.0

    let socket: Socket
    let reader: ByteReader
    /// Whether `hasHungUp` has sent its urgent byte. A second one would push the first into the stream.
    private let wasProbed = Locked(false)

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
            try? send(Reply(status: refusal.status, explaining: refusal.reason), method: "GET", isLast: true)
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
    func send(_ reply: Reply, method: String, isLast: Bool) throws {
        let head = Self.head(status: reply.status, headers: reply.sentHeaders(method: method), isLast: isLast)
        try write(reply.hasBody(method: method) ? head + reply.body : head)
    }

    /// Waits for the first value that `probe` gives, and throws if the client hangs up first.
    func wait<State, Value: Sendable>(on monitor: Monitor<State>, _ probe: @escaping @Sendable (inout State) -> Value?)
        throws -> Value
    {
        while true {
            if let value = monitor.block(timeout: .milliseconds(200), probe) { return value }
            if hasHungUp { throw Socket.Closed() }
        }
    }

    /// Waits, and throws as soon as the client hangs up or the socket is ended.
    func pause(seconds: Double) throws {
        let deadline = DispatchTime.now().adding(seconds: seconds)
        while case let now = DispatchTime.now(), now < deadline {
            let left = Double(deadline.uptimeNanoseconds - now.uptimeNanoseconds) / 1e9
            guard socket.wait(for: POLLIN, seconds: left) else { continue }
            guard !hasHungUp else { throw Socket.Closed() }
            // The socket stays readable from here on, so it cannot wake this thread again.
            if deadline > .now() { Thread.sleep(forTimeInterval: min(left, 0.05)) }
        }
    }

    /// Whether nothing that is written can arrive any more. A client that has only stopped sending may still be reading.
    ///
    /// TCP tells the two apart only after a write. So this sends one urgent byte, which is no part of the stream: a
    /// reader never sees it, and a closed socket answers it with a reset.
    private var hasHungUp: Bool {
        func hasFailed(_ count: Int) -> Bool { count < 0 && errno != EAGAIN && errno != EINTR }
        let descriptor = socket.descriptor
        var byte: UInt8 = 0
        let unread = recv(descriptor, &byte, 1, Int32(MSG_PEEK))
        guard unread == 0 || hasFailed(unread) else { return false }
        if !wasProbed.exchange(true) { _ = Foundation.send(descriptor, &byte, 1, Socket.sendFlags | Int32(MSG_OOB)) }
        return hasFailed(Foundation.send(descriptor, &byte, 0, Socket.sendFlags))
    }

    func write(_ data: Data) throws { try socket.write(data, timeout: Self.idleSeconds) }

    /// The status line and the headers, with a `Date` unless they have one.
    static func head(status: Int, headers: [Header], isLast: Bool) -> Data {
        var lines = ["HTTP/1.1 \(status) \(reasonPhrase(for: status))"] + headers.map { "\($0.name): \($0.value)" }
        if headers.value("Date") == nil { lines.append("Date: " + HTTPDate.now) }
        if isLast { lines.append("Connection: close") }
        return Data((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8)
    }
}
