import Seedbed
import SeedbedEngine

/// Carries one accepted WebSocket between a client of the server and the engine.
final class SocketConnection: Sendable {
    /// How long a write may wait for a client that does not read.
    private static let stallSeconds = 300.0
    /// How long a client has to answer a close frame.
    private static let closingSeconds = 5.0

    private let socket: Socket
    /// Writes in order, so that a slow client holds up neither the engine nor the test.
    private let writer = DispatchQueue(label: "Seedbed.socket")
    private let hasSentClose = Locked(false)

    init(_ socket: Socket) { self.socket = socket }

    /// Sends the 101, and returns once the closing handshake is over or the connection is lost.
    func serve(_ link: any SocketLink, headers: [Header], reader: ByteReader) {
        let lines = ["HTTP/1.1 101 Switching Protocols"] + headers.map { "\($0.name): \($0.value)" }
        writer.async { self.write(Data((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8)) }
        link.open(headers: headers) { event in self.writer.async { self.send(.event(event)) } }
        reader.timeout = nil
        let last = read(FrameReader(reader), into: link)
        writer.sync { send(.event(last)) }
    }

    /// Reads until the socket ends, and returns the close or drop that the server must send.
    private func read(_ frames: FrameReader, into link: any SocketLink) -> SocketEvent {
        var frames = frames
        do {
            while true {
                switch try withAutoreleasePool({ try frames.next() }) {
                case .event(let event):
                    withAutoreleasePool { link.report(event, isFromApp: true) }
                    if case .close = event { return event }
                case .ping(let payload): writer.sync { send(.pong(payload)) }
                case .pong: break
                }
            }
        } catch let violation as FrameReader.Violation {
            let closing = SocketEvent.close(code: violation.code, reason: violation.reason)
            link.report(closing, isFromApp: false)
            return closing
        } catch {
            link.report(.drop, isFromApp: true)
            socket.end()
            return .drop
        }
    }

    /// Runs on `writer`. Nothing follows a close frame.
    private func send(_ frame: Frame) {
        guard !hasSentClose.value else { return }
        if case .event(.close(let code, _)) = frame {
            hasSentClose.exchange(true)
            writer.asyncAfter(deadline: .now() + Self.closingSeconds) { [weak socket] in socket?.end() }
            // Ending only this direction lets the client read what was sent before, even if it is still sending.
            if code == CloseCode.dropped { return socket.endWriting() }
        }
        let (head, payload) = frame.encoded
        for piece in payload.count > 16 << 10 ? [head, payload] : [head + payload] { write(piece) }
    }

    /// A failure ends the socket, so the reading thread is the one place that deals with a lost connection.
    private func write(_ data: Data) {
        do {
            try socket.write(data, timeout: Self.stallSeconds)
        } catch {
            socket.end()
        }
    }
}
