import SeedbedHost

extension Command {
    static let redactionOptions = [
        Option(
            name: "--redact", value: "NAME", help: "Also redact the values of this name. Repeatable.",
            isRepeatable: true),
        Option(
            name: "--keep", value: "NAME", help: "Do not redact the values of this name. Repeatable.",
            isRepeatable: true),
    ]

    /// What every command takes that writes a recording, besides the file's name and `--force`.
    static let recordingOptions =
        [
            Option(name: "--append", help: "Add only the requests that the file does not answer."),
            Option(
                name: "--ignore", value: "NAME", help: "On replay, take any value for this name. Repeatable.",
                isRepeatable: true),
            Option(name: "--timing", help: "Keep the delays that the answers had."),
        ] + redactionOptions

    static let outputOptions =
        [
            Option(name: "--output", value: "FILE", help: "The stub file to write."),
            Option(name: "--force", help: "Replace the file if it exists."),
        ] + recordingOptions

    static let record = Command(
        name: "record", summary: "Launch a program on the real network, and save its traffic as stubs.",
        synopsis:
            "--output FILE [--force | --append] [--ignore NAME] [--timing] [--redact NAME] [--keep NAME] -- COMMAND…",
        details: """
            Launches COMMAND with UI-TESTING. Its requests go to the real network. When it ends, even
            by a crash or Ctrl-C, they are saved without their secrets. Its exit status is passed on.
            """,
        options: outputOptions,
        examples: [
            "seedctl record --output feed.json -- swift run feed",
            "seedctl record --output feed.json --append --redact email --ignore device_name -- ./MyApp",
        ],
        operandCount: 0...0, launches: true
    ) { arguments in
        let file = try arguments.recordingFile()
        let server = try LiveServer(Stubs(unmatched: .network))
        // The journal is bounded; a recording must not be.
        let entries = Locked<[JournalEntry]>([])
        server.network.engine.observe(Engine.Observer(onAnswer: { entry in entries.withLock { $0.append(entry) } }))
        let (status, didLaunch) = Foreground.run(arguments.program, on: server)
        guard didLaunch else { return status }
        guard !entries.value.isEmpty else {
            Console.error("nothing was recorded, since the program made no request through Config.")
            return status == 0 ? 1 : status
        }
        report(try file.save(entries.value, redaction: arguments.redaction))
        return status
    }

    static func report(_ recording: Recording) {
        for warning in recording.warnings { Console.warning(printable(warning)) }
        Console.note(recording.summary)
    }
}

extension Arguments {
    var redaction: Redaction { Redaction(adding: all("--redact"), exempting: all("--keep")) }

    func recordingFile(at path: String) throws -> RecordingFile {
        guard !has("--force") || !has("--append") else { throw Misuse("give --force or --append, not both.") }
        return try RecordingFile(
            path, ifExists: has("--force") ? .replace : has("--append") ? .append : .fail, ignoring: all("--ignore"),
            timing: has("--timing"))
    }

    func recordingFile() throws -> RecordingFile {
        guard let path = self["--output"] else { throw Misuse("--output FILE is missing.") }
        return try recordingFile(at: path)
    }
}
