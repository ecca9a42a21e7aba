import SeedbedHost

extension Command {
    static let check = Command(
        name: "check", summary: "Validate stub files, and warn of stubs that can never answer.", synopsis: "FILE…",
        details: "Reads each stub file or HAR file. The exit status is 1 if any is invalid; warnings leave it 0.",
        examples: ["seedctl check stubs.json", "seedctl check Tests/Stubs/*.json"], operandCount: 1 ... .max
    ) { arguments in
        var status: Int32 = 0
        for path in arguments.operands {
            do {
                let stubs = try StubFile.load(path)
                let warnings =
                    stubs.warnings + (try DeadStubs.warnings(for: stubs)) + SecretWarnings.warnings(for: stubs)
                for warning in warnings { Console.warning(warning) }
                let verdict =
                    warnings.isEmpty
                    ? Console.painted("ok", .green, for: STDOUT_FILENO) : counted(warnings.count, "warning")
                try Console.print("\(printable(path)): \(counted(stubs.all.count, "stub")), \(verdict)")
            } catch {
                Console.error("\(error)")
                status = 1
            }
        }
        return status
    }
}
