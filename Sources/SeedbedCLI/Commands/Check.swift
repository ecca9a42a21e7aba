import SeedbedHost

extension Command {
    static let check = Command(
        name: "check", summary: "Validate stub files, and hold them to an OpenAPI spec.",
        synopsis: "FILE… [--openapi SPEC] [--spec-server URL] [--spec-status NAME=CODE]",
        details: """
            Reads each stub file, HAR file, OpenAPI document, WireMock folder, DVR cassette or json-server
            db.json, and warns of stubs that can never answer. The exit status is 1 if a file is invalid, a
            stub breaks SPEC, or no stub is for a host of SPEC; warnings leave it 0.
            """,
        options: [
            Option(
                name: "--openapi", value: "SPEC",
                help: "Also report breaches of this spec, and operations with no stub.")
        ] + formatOptions,
        examples: ["seedctl check stubs.json", "seedctl check Tests/Stubs/*.json --openapi openapi.yaml"],
        operandCount: 1 ... .max
    ) { arguments in
        let spec = try arguments.contractSpec()
        for warning in spec?.warnings ?? [] { Console.warning(warning) }
        var status: Int32 = 0
        var all: [Stub] = []
        for path in arguments.operands {
            do {
                let stubs = try arguments.input(path).stubs()
                all += try stubs.all + stubs.collectionRoutes
                if try !check(stubs, in: path, against: spec) { status = 1 }
            } catch let error where !(error is Misuse) {
                Console.error("\(error)")
                status = 1
            }
        }
        if let spec {
            let missing = try spec.contract.operations(withoutAnyOf: all)
            let heading = "\(missing.count) of \(counted(spec.operationCount, "operation")) without a stub"
            try Console.print(([heading + (missing.isEmpty ? "" : ":")] + missing).joined(separator: "\n  "))
            if let mismatch = spec.contract.hostMismatch(with: all) {
                Console.error(mismatch)
                status = 1
            }
        }
        return status
    }

    /// Prints one file's findings, and returns whether it keeps to the spec.
    private static func check(_ stubs: Stubs, in path: String, against spec: OpenAPI?) throws -> Bool {
        var warnings =
            stubs.warnings.filter { spec?.warnings.contains($0) != true } + (try DeadStubs.warnings(for: stubs))
        warnings += SecretWarnings.warnings(for: Stubs(stubs.all.filter { !$0.isFallback }))
        var breachCount = 0
        var foreignCount = 0
        if let spec {
            for stub in stubs.all {
                guard let findings = try spec.contract.findings(for: stub) else {
                    foreignCount += 1
                    continue
                }
                for breach in findings.breaches { try Console.print("\(stub): \(printable(breach))") }
                breachCount += findings.breaches.count
                warnings += findings.warnings.map { "\(stub): \($0)" }
            }
        }
        for warning in warnings { Console.warning(warning) }
        let problems = [
            breachCount == 0 ? nil : "\(breachCount) \(breachCount == 1 ? "breach" : "breaches")",
            warnings.isEmpty ? nil : counted(warnings.count, "warning"),
        ].compactMap { $0 }
        let verdict = problems.isEmpty ? [Console.painted("ok", .green, for: STDOUT_FILENO)] : problems
        let rules = stubs.rules.isEmpty ? "" : ", " + counted(stubs.rules.count, "rule")
        let collections = stubs.collections.isEmpty ? "" : ", " + counted(stubs.collections.count, "collection")
        let foreign = foreignCount == 0 ? "" : " (\(foreignCount) for other hosts)"
        try Console.print(
            "\(printable(path)): \(counted(stubs.all.count, "stub"))\(foreign)\(rules)\(collections), \(verdict.joined(separator: ", "))"
        )
        return breachCount == 0
    }
}
