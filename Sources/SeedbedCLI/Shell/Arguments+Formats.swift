import SeedbedHost

extension Command {
    /// What each command takes that reads stubs from a file.
    static let formatOptions = [noTemplates] + specOptions

    fileprivate static let noTemplates = Option(
        name: "--no-templates", help: "With WireMock's mappings as FILE: fill only those that ask for it.")
    fileprivate static let specOptions = [
        Option(
            name: "--spec-status", value: "NAME=CODE",
            help: "With a spec as FILE: that operation's response. Repeatable.", isRepeatable: true),
        Option(
            name: "--spec-server", value: "URL", help: "A base URL in place of the spec's servers. Repeatable.",
            isRepeatable: true),
        Option(name: "--remember", help: "With a spec as FILE: keep what is created, in collections."),
    ]
}

extension Arguments {
    /// A file in any format. An option of another format is a mistake.
    func input(_ path: String) throws -> StubInput {
        var input = try StubInput(path: path)
        // The spec of --openapi takes its servers too.
        let given = Command.specOptions.first { has($0.name) && !($0.name == "--spec-server" && has("--openapi")) }
        if let given, !(input.format is OpenAPIFormat) {
            throw Misuse("\(given.name) needs an OpenAPI document as FILE.")
        }
        if has("--no-templates"), !(input.format is WireMockFormat) {
            throw Misuse("--no-templates needs a WireMock folder or mapping as FILE.")
        }
        input.fillsAllTemplates = !has("--no-templates")
        input.specOptions.servers = all("--spec-server")
        input.specOptions.statuses = try all("--spec-status").map(Self.operationAndStatus)
        input.specOptions.remembers = has("--remember")
        return input
    }

    private static func operationAndStatus(_ text: String) throws -> (operation: String, status: Int) {
        let pieces = text.pieces("=")
        guard pieces.count > 1, let status = Int(pieces[pieces.count - 1].trimmed), (200...599).contains(status) else {
            throw Misuse("--spec-status takes an operation and a status from 200 to 599, as in getPost=404.")
        }
        return (pieces.dropLast().joined(separator: "=").trimmed, status)
    }
}
