import SeedbedHost

extension Command {
    static let serve = Command(
        name: "serve", summary: "Serve the stubs of a file over HTTP on 127.0.0.1.",
        synopsis: "FILE [--port N] [--origin URL] [--watch]",
        details: """
            Prints the server's URL as the first line of standard output, then logs requests on
            standard error until it is interrupted. A miss is a 404. Nothing is forwarded.
            """,
        options: [
            Option(name: "--port", value: "N", help: "The port. Without it, the system picks one."),
            Option(
                name: "--origin", value: "URL", help: "The one origin to stand in for, where routes of several collide."
            ),
            .watch,
        ],
        examples: [
            "seedctl serve stubs.json --port 8080 --watch",
            "seedctl serve traffic.har --origin https://api.example.com",
        ]
    ) { arguments in
        guard let port = UInt16(arguments["--port"] ?? "0") else {
            throw Misuse("--port takes a number from 0 to 65535.")
        }
        let watcher = FileWatcher(arguments.operands[0])
        let stubs = try arguments.stubs()
        let server = try StubServer(stubs, port: port, origin: arguments["--origin"])
        defer { server.stop() }
        let log: @Sendable (JournalEntry) -> Void = { entry in
            let details = entry.explanation?.pieces("\n").dropFirst().map { "\n  " + $0 }.joined() ?? ""
            printError(
                entry.stub == nil ? Console.painted("\(entry)", .yellow, for: STDERR_FILENO) + details : "\(entry)")
        }
        server.network.engine.observe(Engine.Observer(onAnswer: log))
        if arguments.has("--watch") { watcher.start(from: stubs) { try server.network.replace(with: $0) } }
        try Signals.waitForTermination { try Console.print(server.url.absoluteString) }
        return 0
    }
}
