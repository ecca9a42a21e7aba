import SeedbedHost

/// Finds what fails a run although its command exits with 0.
struct RunCheck {
    struct Lapse {
        /// Completes "the command …".
        let summary: String
        /// What has not been shown yet.
        let details: String?
    }

    static let options: [Command.Option] = [
        .init(name: "--allow-misses", help: "Pass although a request had no stub. The request still fails."),
        .init(name: "--strict", help: "Also exit with 1 if a request with no stub went to the network."),
    ]

    private let server: LiveServer
    private let allowsMisses: Bool
    private let misses: MissLog
    private let sawBreach = Locked(false)

    /// Starts to watch `server`, before the app is launched.
    init(of server: LiveServer, _ arguments: Arguments) {
        let (allowsMisses, isStrict) = (arguments.has("--allow-misses"), arguments.has("--strict"))
        self.server = server
        self.allowsMisses = allowsMisses
        // Only a request that failed has an explanation.
        misses = MissLog(watching: server.network.engine) { $0.explanation == nil ? isStrict : !allowsMisses }
        server.network.engine.observe(
            Engine.Observer(onAnswer: { [sawBreach] in if !$0.breaches.isEmpty { sawBreach.exchange(true) } }))
    }

    /// `nil` if the run passes. Ask once the server has stopped.
    func lapse(with stubs: Stubs) -> Lapse? {
        if server.attachmentProblem != nil { return Lapse(summary: "never attached", details: nil) }
        if let message = misses.message { return Lapse(summary: "had a miss", details: message) }
        if sawBreach.value || !stubs.contracts.breaches(of: stubs.all).isEmpty {
            return Lapse(summary: "broke the spec", details: "the run fails, since the spec was broken.")
        }
        if let mismatch = server.network.engine.hostMismatch {
            return Lapse(summary: "was held to no spec", details: mismatch)
        }
        let problems = server.network.engine.allProblems.filter { !$0.isWarning && !($0.isMiss && allowsMisses) }
        guard !problems.isEmpty else { return nil }
        return Lapse(summary: "had a problem", details: problems.map(\.message).joined(separator: "\n"))
    }
}
