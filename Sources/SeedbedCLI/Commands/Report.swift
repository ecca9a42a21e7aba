import SeedbedHost

extension Command {
    static let report = Command(
        name: "report", summary: "Turn a journal or a HAR file into a page for a browser.",
        synopsis: "FILE --output PAGE.html [--force] [--redact NAME] [--keep NAME]",
        details: """
            Writes one HTML file that loads nothing from the network and holds no secrets. FILE is
            what --journal wrote, a saved answer of the control API's journal, or a HAR file.
            """,
        options: [
            Option(name: "--output", value: "PAGE.html", help: "The page to write. It replaces an earlier page."),
            Option(name: "--force", help: "Replace the file, whatever it holds."),
        ]
            + redactionOptions,
        examples: [
            "seedctl report sent.jsonl --output traffic.html", "seedctl report export.har --output traffic.html",
        ]
    ) { arguments in
        guard let output = arguments["--output"] else { throw Misuse("--output PAGE.html is missing.") }
        let input = arguments.operands[0]
        try Misuse.refuse(writing: "page", to: output, over: [input])
        let file = try OutputFile(output, for: TrafficPage.kind, force: arguments.has("--force"))
        let traffic = try TrafficFile(path: input)
        for warning in traffic.warnings { Console.warning(warning) }
        let page = TrafficPage(title: fileName(of: input), expectsNetwork: traffic.isArchive)
        try file.write(page.html(of: traffic.objects, redaction: arguments.redaction))
        Console.note("Wrote \(counted(traffic.objects.count, "request")) to \(output).")
        return 0
    }
}
