import Seedbed

/// Follows new posts over a WebSocket. After a lost connection it connects again, and asks for what it missed.
struct LiveFeed {
    enum Update {
        case post(Post)
        case reconnecting
        /// The server closed the socket normally, or would not take it.
        case ended((any Error)?)
    }

    private struct Subscription: Encodable {
        let after: Int
    }

    private static let attempts = 5

    let request: URLRequest

    /// Returns when the feed has ended, or the calling task is cancelled.
    func follow(after id: Int, report: (Update) -> Void) async {
        var latest = id
        var failures = 0
        while true {
            let socket = Config.urlSession.webSocketTask(with: request)
            do {
                try await read(socket, after: latest) { post in
                    latest = max(latest, post.id)
                    failures = 0
                    report(.post(post))
                }
            } catch {
                guard !Task.isCancelled else { return }
                guard socket.closeCode != .normalClosure else { return report(.ended(nil)) }
                failures += 1
                guard failures < Self.attempts else { return report(.ended(error)) }
                if failures == 1 { report(.reconnecting) }
                guard (try? await Task.sleep(for: .milliseconds(25 << failures))) != nil else { return }
            }
        }
    }

    /// It ends only by throwing. A message that is no post is passed over.
    private func read(_ socket: any URLSessionWebSocketTaskProtocol, after id: Int, take: (Post) -> Void) async throws {
        try await withTaskCancellationHandler {
            socket.resume()
            let subscription = try JSONEncoder().encode(Subscription(after: id))
            // If this fails, there may still be messages from before the socket ended. After them, receiving fails.
            try? await socket.send(.string(String(decoding: subscription, as: UTF8.self)))
            while true {
                guard case .string(let text) = try await socket.receive(),
                    let post = try? JSONDecoder().decode(Post.self, from: Data(text.utf8))
                else { continue }
                take(post)
            }
        } onCancel: {
            socket.cancel(with: .goingAway, reason: nil)
        }
    }
}
