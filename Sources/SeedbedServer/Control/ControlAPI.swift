import SeedbedChecks
import SeedbedEngine
import SeedbedReports

/// What each route under the control URL does.
package struct ControlAPI: Sendable {
    private let network: StubNetwork
    private let page: TrafficPage
    private let firstStubs: @Sendable () -> Stubs
    /// The live page gets each request once, so the secrets of earlier ones must be remembered.
    private let pageRedactor = Locked(Redactor(Redaction()))

    /// - Parameter firstStubs: Gives the stubs that a reset goes back to.
    package init(network: StubNetwork, page: TrafficPage, firstStubs: @escaping @Sendable () -> Stubs) {
        self.network = network
        self.page = page
        self.firstStubs = firstStubs
    }

    private typealias Action = () throws -> Reply

    func answer(_ method: String, _ route: String, body: Data) -> Reply {
        guard let actions = actions(for: route, body: body) else {
            let known = "journal, stubs, reset, states/NAME and collections/URL"
            return Reply(status: 404, explaining: "There is no route \(quoted(route)). The routes are \(known).")
        }
        guard let action = actions[method == "HEAD" ? "GET" : method] else {
            let allowed = actions.keys.sorted()
            var reply = Reply(status: 405, explaining: "This route takes \(allowed.joined(separator: " or ")).")
            reply.setHeader("Allow", allowed.joined(separator: ", "))
            return reply
        }
        do {
            return try action()
        } catch {
            return Reply(status: 400, explaining: "\(error)")
        }
    }

    /// The actions of a route, by method.
    private func actions(for route: String, body: Data) -> [String: Action]? {
        func command(_ run: @escaping () throws -> Void) -> Action {
            {
                try run()
                return Reply(status: 204)
            }
        }

        let (path, query) = route.cut(at: "?")
        switch path.cut(at: "/") {
        case ("", nil):
            return ["GET": { Reply(body: page.liveHTML(), mediaType: "text/html; charset=utf-8") }]
        case ("changes", nil):
            return ["GET": { Reply(body: changes(query: query ?? ""), mediaType: MediaType.json) }]
        case ("journal", nil):
            return ["GET": journal, "DELETE": command(network.clearJournal)]
        case ("stubs", nil):
            return [
                "POST": command { try network.stub(OtherFormats.stubs(in: body, name: "control")) },
                "PUT": command { try network.replace(with: OtherFormats.stubs(in: body, name: "control")) },
            ]
        case ("collections", nil):
            return ["GET": { .json(network.engine.collectionsJSON) }]
        case ("collections", let name?):
            guard let store = network.engine.store(named: String(lossy: percentDecoded(name))) else { return nil }
            return ["GET": { .json(store.items()) }, "PUT": command { try store.replaceItems(with: body) }]
        case ("reset", nil):
            return ["POST": command(reset)]
        case ("states", let name?) where !name.isEmpty:
            let state = String(lossy: percentDecoded(name))
            return ["PUT": command { network.set(state: state) }, "DELETE": command { network.clear(state: state) }]
        default:
            return nil
        }
    }

    private func reset() throws {
        try network.replace(with: firstStubs())
        network.clearJournal()
    }

    private func journal() -> Reply {
        let objects = network.journal.map { JournalObject($0) }.prepared(by: Redactor(Redaction()))
        return .json(.array(objects.map { $0.json() }))
    }

    /// For the live page: the requests after the last that it has, and those of which it has not seen the end. If more
    /// secrets are known than when it last asked, any request may hold one, and it gets them all again.
    private func changes(query: String) -> Data {
        let fields = FormField.parse(query)
        func numbers(_ name: String) -> [Int] {
            fields.first { $0.name == name }?.value.pieces(",").compactMap { Int($0) } ?? []
        }
        let (last, open) = (numbers("after").first ?? 0, Set(numbers("open")))
        var text = Data()
        pageRedactor.withLock { redactor in
            var content = page.content(of: network, redactor: redactor) { $0.number > last || open.contains($0.number) }
            if last > 0, let known = numbers("secrets").first, known < content.secretCount {
                content = page.content(of: network, redactor: redactor) { _ in true }
            }
            content.append(to: &text)
        }
        return text
    }
}
