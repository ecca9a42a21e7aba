import SeedbedChecks
import SeedbedEngine
import SeedbedIO

/// Puts traffic into the page whose files are in the folder `Web`.
package struct TrafficPage: Sendable {
    package static let kind = OutputFile.Kind("a traffic page") { content in
        let marks = ["<title>Traffic</title>", #""isLive":false,"expectsNetwork":"#]
        return content.starts(with: "<!doctype html>".utf8)
            && marks.allSatisfy { content.range(ofBytes: $0.utf8, from: content.startIndex) != nil }
    }

    private let title: String
    private let expectsNetwork: Bool

    /// - Parameter expectsNetwork: Whether a request that went to the network for want of a stub is no miss, as
    ///   behind a proxy.
    package init(title: String, expectsNetwork: Bool = false) {
        self.title = title
        self.expectsNetwork = expectsNetwork
    }

    package func html(of network: StubNetwork, redaction: Redaction = Redaction()) -> Data {
        html(of: content(of: network, redactor: Redactor(redaction)) { _ in true })
    }

    package func html(of objects: [JournalObject], redaction: Redaction = Redaction()) -> Data {
        html(of: PageContent(objects, redactor: Redactor(redaction)))
    }

    /// A page that starts empty, and asks the control server for its content.
    package func liveHTML() -> Data { html(of: PageContent([], redactor: Redactor(Redaction())), isLive: true) }

    package func content(of network: StubNetwork, redactor: Redactor, including isWanted: (JournalEntry) -> Bool)
        -> PageContent
    {
        let (journal, dropped) = network.engine.history
        var entries = journal.filter(isWanted)
        // The engine explains only a miss that fails. An explanation goes through every stub, so few are added.
        let unexplained = entries.indices.filter { entries[$0].stub == nil && entries[$0].explanation == nil }
        for index in unexplained.suffix(expectsNetwork ? 0 : 50) {
            entries[index].explanation = network.engine.explainMiss(entries[index].request)
        }
        var content = PageContent(entries.map { JournalObject($0) }, redactor: redactor)
        content.first = journal.first?.number ?? .max
        content.dropped = dropped
        // By now the redactor has learnt the entries' secrets.
        content.unused = network.unusedStubs.map { redactor.scrubbed($0.description) }
        content.collections = network.engine.currentStores.map { Self.json(of: $0, redactor: redactor) }
        let set = network.states
        let states = set.union(network.engine.stubs.flatMap { $0.stub.requiredStates + $0.stub.excludedStates })
        content.states = states.sorted().map { ($0, set.contains($0)) }
        return content
    }

    /// A collection's first items as text, which keeps the spelling of numbers. They are redacted as an answer is.
    private static func json(of store: ItemStore, redactor: Redactor) -> JSON {
        let (count, first) = store.lock.withLock { (store.table.entries.count, store.entries(limit: 100)) }
        var room = 256 << 10
        let items = first.map { $0.item.compactText() }.prefix { text in
            room -= text.utf8.count
            return room >= 0
        }
        var entry = JournalEntry(StubRequest(method: "GET", url: store.shape.url))
        entry.reply = Reply(body: Data("[\(items.joined(separator: ","))]".utf8), mediaType: MediaType.json)
        return .fields([
            "name": .string(redactor.scrubbed(masked(url: store.shape.url))), "count": .integer(count),
            "shown": .integer(items.count),
            "items": .string(String(lossy: redactor.redacted([entry])[0].responseBody)),
        ])
    }

    private func html(of content: PageContent, isLive: Bool = false) -> Data {
        let settings = JSON.fields([
            "title": .string(title), "isLive": .bool(isLive), "expectsNetwork": .bool(expectsNetwork),
        ])
        var page = Data(PageFrame.before.utf8)
        content.append(to: &page, after: settings.members ?? [])
        page.append(contentsOf: PageFrame.after.utf8)
        return page
    }
}
