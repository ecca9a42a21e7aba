import SeedbedControl
import SeedbedCore
import SeedbedRecording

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

    private typealias Action = () throws -> ResponsePlan

    func answer(_ method: String, _ route: String, body: Data) -> ResponsePlan {
        guard let actions = actions(for: route, body: body) else {
            let known = "journal, stubs, reset and states/NAME"
            return ResponsePlan(status: 404, explaining: "There is no route \(quoted(route)). The routes are \(known).")
        }
        guard let action = actions[method == "HEAD" ? "GET" : method] else {
            let allowed = actions.keys.sorted()
            var plan = ResponsePlan(status: 405, explaining: "This route takes \(allowed.joined(separator: " or ")).")
            plan.setHeader("Allow", allowed.joined(separator: ", "))
            return plan
        }
        do {
            return try action()
        } catch {
            return ResponsePlan(status: 400, explaining: "\(error)")
        }
    }

    /// The actions of a route, by method.
    private func actions(for route: String, body: Data) -> [String: Action]? {
        func command(_ run: @escaping () throws -> Void) -> Action {
            {
                try run()
                return ResponsePlan(status: 204)
            }
        }
        func stubs() throws -> Stubs { try StubFile.parse(body, name: "control", folder: nil) }

        let (path, query) = route.cut(at: "?")
        switch path.cut(at: "/") {
        case ("", nil):
            return ["GET": { ResponsePlan(body: page.liveHTML(), mediaType: "text/html; charset=utf-8") }]
        case ("changes", nil):
            return ["GET": { Self.response(changes(query: query ?? "")) }]
        case ("journal", nil):
            return ["GET": { Self.response(journal()) }, "DELETE": command(network.clearJournal)]
        case ("stubs", nil):
            return [
                "POST": command { try network.stub(stubs()) }, "PUT": command { try network.replace(with: stubs()) },
            ]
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

    private func journal() -> JSON {
        .array(network.journal.map { JournalObject($0) }.prepared(by: Redactor(Redaction())).map { $0.json() })
    }

    /// For the live page: the requests after the last that it has, and those of which it has not seen the end.
    private func changes(query: String) -> JSON {
        let fields = FormField.parse(query)
        let last = fields.first { $0.name == "after" }.flatMap { Int($0.value) } ?? 0
        let open = Set(fields.first { $0.name == "open" }?.value.pieces(",").compactMap { Int($0) } ?? [])
        return pageRedactor.withLock { redactor in
            page.content(of: network, redactor: redactor) { $0.number > last || open.contains($0.number) }
        }
    }

    private static func response(_ json: JSON) -> ResponsePlan {
        ResponsePlan(body: Data((json.compactText() + "\n").utf8), mediaType: MediaType.json)
    }
}
