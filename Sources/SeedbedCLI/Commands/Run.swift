import SeedbedHost

extension Command.Option {
    static let watch = Self(
        name: "--watch", help: "Apply the file whenever it is saved. After a bad save the old stubs stay.")
}

extension Command {
    static let run = Command(
        name: "run", summary: "Launch a program with the stubs of a file.",
        synopsis: "FILE [--watch] [--journal PATH] -- COMMAND…",
        details: """
            Launches COMMAND with UI-TESTING as its last argument, and serves it the stubs of FILE
            until it ends. Its standard streams, signals and exit status are passed on.
            """,
        options: [
            .watch,
            Option(name: "--journal", value: "PATH", help: "Write each request as a line of JSON, without secrets."),
        ],
        examples: [
            "seedctl run stubs.json -- swift run feed",
            "seedctl run stubs.json --watch --journal sent.jsonl -- ./MyApp",
        ],
        launches: true
    ) { arguments in
        let watcher = FileWatcher(arguments.operands[0])
        let policy: Stubs.Unmatched?
        do {
            policy = try Console.variable(Setting.unmatched.rawValue).map(Stubs.Unmatched.named)
        } catch {
            throw SeedbedError.wrapping(error, in: Setting.unmatched.rawValue)
        }
        let withPolicy: @Sendable (Stubs) -> Stubs = { stubs in
            Stubs(unmatched: policy ?? stubs.unmatched ?? .network) { stubs }
        }
        let stubs = try arguments.stubs()
        let journal = try arguments["--journal"].map { try JournalFile($0, sparing: stubs.files) }
        let server = try LiveServer(withPolicy(stubs))
        if let journal { server.network.engine.observe(Engine.Observer(onAnswer: journal.add)) }
        if arguments.has("--watch") { watcher.start(from: stubs) { try server.network.replace(with: withPolicy($0)) } }
        return Foreground.run(arguments.program, on: server).status
    }
}
