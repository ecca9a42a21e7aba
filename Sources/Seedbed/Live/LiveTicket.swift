#if HAS_ENGINE
import SeedbedCore

/// Reports a request's events to the test's process.
final class LiveTicket: Ticket {
    private let id: Int
    private let client: LiveClient

    init(id: Int, client: LiveClient) {
        self.id = id
        self.client = client
    }

    func report(_ event: ResponseEvent, done: (@Sendable () -> Void)?) { client.report(event, of: id, done: done) }
}
#endif
