import SeedbedControl
import SeedbedCore
import SeedbedPage
import SeedbedRecording

/// Puts traffic into the page whose files are in the module `SeedbedPage`.
package struct TrafficPage: Sendable {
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
    func liveHTML() -> Data { html(of: PageContent([], redactor: Redactor(Redaction())), isLive: true) }

    func content(of network: StubNetwork, redactor: Redactor, including isWanted: (JournalEntry) -> Bool) -> PageContent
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
        let set = network.states
        let states = set.union(network.engine.stubs.flatMap(\.stub.requiredStates))
        content.states = states.sorted().map { ($0, set.contains($0)) }
        return content
    }

    private func html(of content: PageContent, isLive: Bool = false) -> Data {
        let settings = JSON.fields([
            "title": .string(title), "isLive": .bool(isLive), "expectsNetwork": .bool(expectsNetwork),
        ])
        var page = Self.frame.before
        content.append(to: &page, after: settings.members ?? [])
        page.append(Self.frame.after)
        return page
    }

    /// The page with its styles and scripts inside, on each side of the place for the data.
    private static let frame: (before: Data, after: Data) = {
        func withoutImports(_ files: UnsafePointer<CChar>) -> String {
            let lines = String(cString: files).pieces("\n")
            return lines.filter { !$0.hasPrefix("import ") && !$0.hasPrefix("@import ") }.joined(separator: "\n")
        }
        let opening = #"id="data">"#
        let halves = String(cString: seedbed_page_html).components(separatedBy: opening)
        let styles = "<style>\(withoutImports(seedbed_page_styles))</style>"
        let before = halves[0].replacingOccurrences(of: #"<link rel="stylesheet" href="page.css">"#, with: styles)
        let after = halves[1].replacingOccurrences(
            of: #" src="main.js">"#, with: ">" + withoutImports(seedbed_page_scripts))
        return (Data((before + opening).utf8), Data(after.utf8))
    }()
}
