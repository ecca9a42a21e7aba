import SeedbedEngine

/// A request to upgrade to a WebSocket, by RFC 6455, section 4.2.
struct SocketHandshake {
    private static let suffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

    private let key: String

    /// `nil` for a request that asks for no WebSocket.
    init?(_ head: HTTPRequestHead) {
        guard HTTPRequestHead.list("Upgrade", in: head.headers).contains("websocket") else { return nil }
        key = head.headers.value("Sec-WebSocket-Key") ?? ""
    }

    /// The answer to a handshake that breaks the rules, or `nil` for a good one.
    func refusal(of head: HTTPRequestHead) -> Reply? {
        guard head.method == "GET", !head.isHTTP10,
            HTTPRequestHead.list("Connection", in: head.headers).contains("upgrade")
        else {
            return Reply(
                status: 400, explaining: "A WebSocket opens with GET, HTTP/1.1 and Connection: Upgrade.")
        }
        guard head.headers.value("Sec-WebSocket-Version") == "13" else {
            var reply = Reply(status: 426, explaining: "This server speaks only version 13 of WebSocket.")
            reply.headers = [Header("Sec-WebSocket-Version", "13")]
            return reply
        }
        guard Data(base64Encoded: key)?.count == 16 else {
            return Reply(status: 400, explaining: "Sec-WebSocket-Key is not 16 bytes in base64.")
        }
        return nil
    }

    /// The headers of the 101: a stub's, and those that the protocol owns. No extension is ever agreed.
    func headers(adding given: [Header]) -> [Header] {
        let acceptance = sha1(Data((key + Self.suffix).utf8)).base64EncodedString()
        let own = [Header.upgrade, Header("Connection", "Upgrade"), Header("Sec-WebSocket-Accept", acceptance)]
        let barred = own.map(\.name) + ["Sec-WebSocket-Extensions", "Content-Length", "Transfer-Encoding"]
        return own + given.filter { !barred.contains(where: $0.isNamed) }
    }
}
