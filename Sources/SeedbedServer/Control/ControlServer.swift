import SeedbedEngine
import SeedbedIO

/// Lets any HTTP client watch and steer a network. It has a port of its own, so its requests never meet the stubs.
package final class ControlServer: Sendable {
    /// It ends in `/`, and holds the token.
    package let url: String
    private let listener: Listener

    package init(_ api: ControlAPI) throws {
        let token = Token()
        listener = try Listener { socket in
            let stream = HTTPStream(socket)
            stream.serve { head in
                let route = try Self.route(of: head, token: token)
                var reply = try api.answer(head.method, route, body: stream.body(of: head))
                reply.headers += Self.protections
                try stream.send(reply, method: head.method, isLast: !head.keepsAlive)
                return head.keepsAlive
            }
        }
        url = "http://127.0.0.1:\(listener.port)/\(token.text)/"
    }

    deinit { stop() }

    package func stop() { listener.stop() }

    private static let protections = [
        Header("Cache-Control", "no-store"), Header("X-Content-Type-Options", "nosniff"),
        Header("X-Frame-Options", "DENY"),
    ]

    /// What follows the token in the request's target. `HTTPRequestHead` has already refused a foreign host.
    private static func route(of head: HTTPRequestHead, token: Token) throws -> String {
        if let origin = head.headers.value("Origin"), !origin.equalsIgnoringCase("http://" + head.authority) {
            throw HTTPRefusal(403, "The control API takes no request from a page of another origin.")
        }
        guard case (let given, let route?) = String(head.target.dropFirst()).cut(at: "/"), token.matches(given) else {
            throw HTTPRefusal(404, "Not found. Use the whole URL that follows \"control:\", with its last \"/\".")
        }
        return route
    }
}
