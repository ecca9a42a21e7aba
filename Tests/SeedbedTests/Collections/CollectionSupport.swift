import SeedbedTesting
import TestSupport

/// An engine with collections, which answers at once.
struct CollectionBackend {
    let engine = Engine(unmatched: .fail)

    init(_ stubs: Stubs) throws { try engine.add(stubs) }

    init(_ collections: String, beside others: String = "") throws {
        let text = #"{\#(others) "collections": [\#(collections)]}"#
        try self.init(StubFile.parse(Data(text.utf8), name: "stubs.json", folder: "."))
    }

    func reply(_ route: String, _ body: String = "") -> Reply? {
        let pattern = RequestPattern(route: route, source: .named(""))
        let url = "https://api.example.com" + pattern.url
        let result = Locked<Reply?>(nil)
        _ = engine.resolve(StubRequest(method: pattern.method ?? "GET", url: url, body: Data(body.utf8))) {
            result.exchange($0.isMiss ? nil : $0.reply)
        }
        return result.value
    }

    @discardableResult
    func callAsFunction(_ route: String, _ body: String = "") -> String {
        reply(route, body).map { "\($0.status) \(String(lossy: $0.body))".trimmed } ?? "miss"
    }

    func json(_ route: String, _ body: String = "") -> JSON {
        JSON(parsing: reply(route, body)?.body ?? Data()) ?? .null
    }

    /// The ids in a list, or the status of any other answer.
    func ids(_ route: String) -> String {
        let reply = reply(route)
        let body = JSON(parsing: reply?.body ?? Data())
        guard let items = (body?["items"] ?? body)?.elements else { return "status \(reply?.status ?? 0)" }
        return items.compactMap { $0["id"]?.scalarText }.joined(separator: " ")
    }

    /// Replaces a collection's items, as the control API does.
    func replaceItems(at url: String, _ change: ([JSON]) -> [JSON]) throws {
        let store = try #require(engine.store(at: url))
        try store.lock.withLock { try store.replaceItems(with: change(store.entries().map(\.item))) }
    }
}
