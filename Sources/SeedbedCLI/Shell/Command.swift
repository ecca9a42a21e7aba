import SeedbedHost

/// One of seedctl's commands: what it takes, its help, and what it does.
struct Command: Sendable {
    struct Option: Sendable {
        let name: String
        /// What the help calls its value. A flag has none.
        var value: String?
        let help: String
        var isRepeatable = false
    }

    let name: String
    let summary: String
    /// What follows the name in the usage line.
    let synopsis: String
    let details: String
    var options: [Option] = []
    let examples: [String]
    /// How many words it takes besides its options.
    var operandCount = 1...1
    /// Whether `-- COMMAND…` must follow.
    var launches = false
    var failureStatus: Int32 = 1
    /// Returns the exit status.
    let perform: @Sendable (Arguments) async throws -> Int32

    var usage: String { "seedctl \(name) \(synopsis)" }

    var help: String {
        let rows = options.map { ([$0.name, $0.value].compactMap { $0 }.joined(separator: " "), $0.help) }
        return """
            Usage: \(usage)

            \(details)

            Options:
            \(table(rows + [("--help", "Show this text.")]))

            Examples:
            \(examples.map { "  " + $0 }.joined(separator: "\n"))
            """
    }
}

/// Two aligned columns.
func table(_ rows: [(String, String)]) -> String {
    let width = rows.map(\.0.count).max() ?? 0
    return rows.map { "  " + $0 + String(repeating: " ", count: width - $0.count + 2) + $1 }.joined(separator: "\n")
}
