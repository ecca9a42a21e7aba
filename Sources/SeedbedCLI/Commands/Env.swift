import SeedbedHost

extension Command {
    private static let formats = ["shell", "json", "simctl", "arguments", "map"]

    static let env = Command(
        name: "env", summary: "Print the seeds of a file for another launcher.",
        synopsis: "FILE [--format shell|json|simctl|arguments|map] [OPTIONS]",
        details: """
            Prints the stubs of FILE as seeds, with their bodies inside, quoted for a POSIX shell.
            The app also needs the argument UI-TESTING, which only the formats arguments and map hold.
            The map is those arguments as one JSON object, for Maestro and Detox.

            A request with no stub fails, unless FILE or your own SEEDBED_UNMATCHED says "network".
            """,
        options: [
            Option(name: "--format", value: "NAME", help: "shell (the default), json, simctl, arguments or map.")
        ] + formatOptions,
        examples: [
            "eval \"$(seedctl env stubs.json)\" && ./MyApp UI-TESTING",
            "eval \"$(seedctl env stubs.json --format simctl)\" && xcrun simctl launch booted APP_ID UI-TESTING",
            "eval \"./MyApp $(seedctl env stubs.json --format arguments)\"",
            "seedctl env stubs.json --format map",
        ]
    ) { arguments in
        let format = arguments["--format"] ?? "shell"
        guard formats.contains(format) else {
            throw Misuse("unknown format \(quoted(format)); did you mean \"\(nearest(to: format, among: formats))\"?")
        }
        let prefix = format == "simctl" ? "SIMCTL_CHILD_" : ""
        let usersPolicy = try UsersSettings.policy(launcherPrefix: prefix)
        var stubs = try arguments.stubs()
        stubs.unmatched = usersPolicy ?? stubs.unmatched ?? .fail
        if format == "arguments" || format == "map" {
            // In base64, since iOS parses an argument that starts with a brace as a property list.
            let text = Data(try SeedEncoder.fileText(for: stubs) { SeedEncoder.exactBody($1) }.utf8)
                .base64EncodedString()
            let words = ["-" + Setting.flag, "YES", "-" + Setting.stubs.rawValue, text]
            try checkSize(arguments: words, environment: [:])
            let map = JSON.fields([Setting.flag: .bool(true), Setting.stubs.rawValue: .string(text)])
            try Console.print(format == "map" ? String(lossy: map.indented()) : words.joined(separator: " "))
            return 0
        }
        // Only a shell keeps its variables for a later call to find.
        let variables =
            try format == "json"
            ? SeedEncoder.variables(for: stubs) : SeedEncoder.variables(for: stubs, usersPolicy: usersPolicy?.name)
        try checkSize(arguments: [], environment: variables)
        if format == "json" {
            try Console.print(
                String(lossy: JSON.object(variables.sorted(by: <).map { .init($0.key, .string($0.value)) }).indented()))
        } else {
            try Console.print(shellLines(for: variables, prefix: prefix))
        }
        return 0
    }

    /// Seeds that an earlier `eval` left in the shell are unset, or they would go on answering.
    private static func shellLines(for variables: [String: String], prefix: String) -> String {
        let stale = ProcessInfo.processInfo.environment.keys.filter { name in
            [RouteName.portablePrefix, Setting.partPrefix, Setting.rules.rawValue, Setting.seededPolicy].contains {
                name.hasPrefix(prefix + $0)
            }
                && name.utf8.allSatisfy { $0.isAlphanumeric || $0 == ASCII.underscore }
                && variables[String(name.dropFirst(prefix.count))] == nil
        }
        let exports = variables.sorted(by: <).map {
            "export \(prefix)\($0.key)=\(shellQuoted($0.value))"
        }
        return (stale.sorted().map { "unset \($0)" } + exports).joined(separator: "\n")
    }

    private static func checkSize(arguments: [String], environment: [String: String]) throws {
        let size = LaunchSize(arguments: arguments, environment: environment, reserve: 16 << 10)
        if let excess = size.excess() {
            throw SeedbedError(.tooLarge, "\(excess) Use SEEDBED_FILE, seedctl run or seedctl serve.")
        }
        if let excess = size.excess(over: 256 << 10) { Console.warning("this is too much for iOS. \(excess)") }
    }
}
