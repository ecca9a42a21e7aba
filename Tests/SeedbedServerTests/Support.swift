import SeedbedTesting
import TestSupport

/// A response as it came over the wire.
struct RawResponse: Sendable {
    let status: Int
    let headers: [Header]
    let body: String

    /// Makes one HTTP/1.0 request to a port of loopback.
    init(_ line: String, port: Int?, headers: [String] = [], body: String = "") async throws {
        let text = try await onThread {
            let socket = try RawSocket(connectingTo: port ?? 0)
            let length = body.isEmpty ? [] : ["Content-Length: \(body.utf8.count)"]
            socket.write((["\(line) HTTP/1.0"] + headers + length + ["", body]).joined(separator: "\r\n"))
            return socket.readToEnd()
        }
        let parts = text.components(separatedBy: "\r\n\r\n")
        let lines = parts[0].components(separatedBy: "\r\n")
        status = Int(lines[0].dropFirst("HTTP/1.1 ".count).prefix(3)) ?? 0
        self.headers = lines.dropFirst().map { $0.cut(at: ":") }.map { Header($0, $1?.trimmed ?? "") }
        self.body = parts.dropFirst().joined(separator: "\r\n\r\n")
    }

    subscript(name: String) -> String? { headers.value(name) }

    var summary: String { "\(status) \(body)".trimmed }
}

extension StubServer {
    func ask(_ line: String, _ headers: String..., body: String = "") async throws -> RawResponse {
        try await RawResponse(line, port: url.port, headers: headers, body: body)
    }
}

extension Trait where Self == ConditionTrait {
    static var needsChromium: Self { .enabled(if: isInstalled("chromium"), "chromium is not installed") }
}
