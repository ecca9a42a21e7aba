import SeedbedHost

extension Command {
    /// The options that `Steering` reads.
    static let steeringOptions =
        [
            Option(name: "--watch", help: "Apply the file whenever it is saved. After a bad save the old stubs stay."),
            Option(name: "--journal", value: "PATH", help: "Write each request as a line of JSON, without secrets."),
            Option(name: "--force", help: "Replace a file that is in the way, whatever it holds."),
            Option(
                name: "--control", help: "Print a URL that shows the traffic live, and at which curl can change stubs."),
            Option(
                name: "--openapi", value: "SPEC", help: "Log and mark each stub, request and response that breaks SPEC."
            ),
        ] + formatOptions
}

/// What `run` and `serve` share: the stub file, its watcher, the journal and the control API.
struct Steering: Sendable {
    private let arguments: Arguments
    private let watcher: FileWatcher?
    private let latest: Locked<Stubs>
    private let journalOutput: OutputFile?

    init(_ arguments: Arguments) throws {
        let path = arguments.operands.first
        guard path != nil || !arguments.has("--watch") else { throw Misuse("--watch needs a FILE to watch.") }
        guard !arguments.has("--force") || arguments.has("--journal") || arguments.has("--record") else {
            throw Misuse("--force needs --journal, or the --record of serve.")
        }
        self.arguments = arguments
        watcher = arguments.has("--watch") ? path.map(FileWatcher.init) : nil
        let stubs = try arguments.stubs()
        latest = Locked(stubs)
        journalOutput = try arguments["--journal"].map { journal in
            let others = stubs.files + arguments.all("--openapi") + arguments.all("--record")
            try Misuse.refuse(writing: "journal", to: journal, over: others)
            return try OutputFile(journal, for: JournalFile.kind, force: arguments.has("--force"))
        }
    }

    /// The stubs of the file's last good save.
    var stubs: Stubs { latest.value }

    /// Does what the options ask for. Returns what to call once the last request has ended.
    func start(on network: StubNetwork, page: TrafficPage) throws -> () -> Void {
        let journal = try journalOutput.map { try JournalFile($0) }
        if let journal { network.engine.observe(Engine.Observer(onAnswer: journal.add)) }
        network.engine.observe(Engine.Observer(onWarning: Console.warning))
        if arguments.has("--openapi") {
            network.engine.observe(Engine.Observer(onAnswer: Self.logBreaches))
            network.skipReport()
        }
        watcher?.start(from: stubs, load: { try arguments.stubs() }) { stubs in
            try network.replace(with: stubs)
            latest.exchange(stubs)
        }
        let api = ControlAPI(network: network, page: page) { stubs }
        let control = arguments.has("--control") ? try ControlServer(api) : nil
        if let control { printError("control: " + control.url) }
        return {
            control?.stop()
            journal?.finish()
        }
    }

    @Sendable private static func logBreaches(of entry: JournalEntry) {
        guard !entry.breaches.isEmpty else { return }
        let shown = Redactor(Redaction()).redacted([entry])[0]
        Console.warning((["\(shown.request) breaks the spec."] + shown.breaches).joined(separator: "\n  "))
    }
}
