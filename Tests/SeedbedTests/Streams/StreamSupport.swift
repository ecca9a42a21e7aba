import SeedbedTesting
import TestSupport

/// A session's or a task's delegate that notes what it is told.
final class Witness: NSObject, URLSessionDataDelegate {
    private let events = Monitor<[String]>([])
    private let followsRedirects: Bool

    init(followsRedirects: Bool = true) { self.followsRedirects = followsRedirects }

    /// All events so far, once `event` is among them.
    func wait(for event: String) async -> [String]? {
        await events.wait(timeout: patience) { $0.contains(event) ? $0 : nil }
    }

    func waitForEndings(_ count: Int) async {
        await events.wait(timeout: patience) { $0.count(where: ["end", "cancelled"].contains) >= count ? () : nil }
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        events.update { $0.append(String(lossy: data)) }
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        events.update { $0.append((error as? URLError).map { ErrorNames.name(of: $0.errorCode) } ?? "end") }
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        events.update { $0.append("redirect") }
        completionHandler(followsRedirects ? request : nil)
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask,
        needNewBodyStream completionHandler: @escaping @Sendable (InputStream?) -> Void
    ) {
        completionHandler(InputStream(data: Data("from the delegate".utf8)))
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        completionHandler(.useCredential, URLCredential(user: "a", password: "b", persistence: .none))
    }
}

extension RealServer {
    /// A server whose answer has the line "one", and then never ends.
    static func endless() throws -> RealServer {
        try RealServer { _, socket in
            socket.write("HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n")
            socket.write("4\r\none\n\r\n")
        }
    }

    /// A server that wants a Basic credential.
    static func guarded() throws -> RealServer {
        try RealServer { request, socket in
            guard request.headers["authorization"] == nil else { return socket.respond("in") }
            socket.respond("out", status: 401, headers: ["WWW-Authenticate: Basic realm=\"r\""])
        }
    }

    /// Whether a client hangs up.
    func seesHangUp() async -> Bool { await state.wait(timeout: patience) { $0.hangUps > 0 ? true : nil } ?? false }
}

extension URLSessionBytes {
    func text() async throws -> String { String(decoding: try await reduce(into: []) { $0.append($1) }, as: UTF8.self) }
}
