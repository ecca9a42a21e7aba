import SeedbedHost

extension Command {
    static let `import` = Command(
        name: "import", summary: "Turn HAR, OpenAPI, WireMock, DVR or db.json into a stub file.",
        synopsis:
            "FILE --output FILE [--host HOST] [--force | --append] [--ignore NAME] [--timing] [--redact NAME] [--keep NAME]",
        details: """
            Writes the entries of a HAR file or a DVR cassette as stubs, without their secrets. An entry that
            cannot be replayed is skipped with a warning. Of an OpenAPI document it writes a stub for each
            operation, and WireMock's mappings and files as they are, secrets included. The lists of
            json-server's db.json become collections.
            """,
        options: outputOptions + [
            Option(
                name: "--host", value: "HOST", help: "Take only this host's entries. Repeatable.", isRepeatable: true)
        ] + formatOptions,
        examples: ["seedctl import traffic.har --output stubs.json --host api.example.com"]
    ) { arguments in
        let file = try arguments.recordingFile()
        var input = try arguments.input(arguments.operands[0])
        let hosts = arguments.all("--host")
        if var capture = try input.capture(on: hosts) {
            // Redacting a large archive needs the memory.
            input.data = Data()
            let skips = capture.skipped.count + capture.exchanges.count { $0.missReason != nil }
            report(try file.save(&capture, from: input.name, redaction: arguments.redaction))
            if skips > 0 { Console.note("Skipped \(counted(skips, "request")) that cannot be replayed.") }
            return 0
        }
        var stubs = try input.stubs()
        for warning in stubs.warnings { Console.warning(warning) }
        guard let format = input.format else {
            throw SeedbedError.invalid(
                "\(input.name) is a stub file already; give a HAR file, an OpenAPI document, WireMock's mappings, a DVR cassette or a db.json."
            )
        }
        if let option = ["--ignore", "--timing", "--redact", "--keep"].first(where: arguments.has) {
            throw Misuse("\(option) is for traffic, and \(input.name) is \(format.name).")
        }
        if !hosts.isEmpty {
            func isWanted(_ stub: Stub) throws -> Bool { try hosts.contains(where: stub.compiled().normal.isOn) }
            stubs.all = try stubs.all.filter(isWanted)
            stubs.collections = try stubs.collections.filter { collection in
                var one = Stubs()
                one.collections = [collection]
                return try one.collectionRoutes.contains(where: isWanted)
            }
        }
        guard !stubs.all.isEmpty || !stubs.collections.isEmpty else {
            let place = hosts.isEmpty ? "" : " on \(hosts.joined(separator: " or "))"
            throw SeedbedError.invalid("\(input.name) has no stub to write\(place).")
        }
        let saved = try file.save(stubs)
        for warning in saved.warnings { Console.warning(warning) }
        let collections = stubs.collections.isEmpty ? "" : " and " + counted(stubs.collections.count, "collection")
        // Each format words the warning for a mapping, a file or an operation that it leaves out in this way.
        let skips = stubs.warnings.count { $0.hasBytes(" skipped: ") }
        let fate = stubs.all.contains { $0.response.missReason != nil } ? ", whose requests fail with the reason" : ""
        let skipped = skips == 0 ? "" : ", and skipped \(skips)\(fate)"
        Console.note("Wrote \(counted(saved.count, "stub"))\(collections) to \(arguments["--output"] ?? "")\(skipped).")
        return 0
    }
}
