import SeedbedHost

@main
enum Main {
    static let commands: [Command] = [.run, .serve, .env, .check, .explain, .report, .record, .import, .drift]

    static func main() async {
        Signals.survive(SIGPIPE)
        exit(await status(for: Array(CommandLine.arguments.dropFirst())))
    }

    private static func status(for words: [String]) async -> Int32 {
        var command: Command?
        do {
            switch words.first {
            case nil: throw Misuse("a command is missing.\n\n\(overview)")
            case "--version": try Console.print("seedctl \(seedbedVersion)")
            case "help", "--help", "-h": try Console.print(words.count > 1 ? find(words[1]).help : overview)
            case let name?:
                let found = try find(name)
                command = found
                guard let arguments = try Arguments(Array(words.dropFirst()), for: found) else {
                    try Console.print(found.help)
                    return 0
                }
                return try await found.perform(arguments)
            }
            return 0
        } catch let misuse as Misuse {
            Console.error(
                misuse.message + (command.map { "\nUsage: \($0.usage)\nSee seedctl \($0.name) --help." } ?? ""))
            return 2
        } catch {
            Console.error("\(error)")
            return command?.failureStatus ?? 1
        }
    }

    private static func find(_ name: String) throws -> Command {
        if let command = commands.first(where: { $0.name == name }) { return command }
        let guess = nearest(to: name, among: name.hasPrefix("-") ? ["--help", "--version"] : commands.map(\.name))
        throw Misuse("unknown command \(quoted(name)); did you mean \"\(guess)\"? See seedctl --help.")
    }

    private static var overview: String {
        """
        seedctl gives an app the network that a stub file describes.

        Usage: seedctl COMMAND [ARGUMENTS]

        Commands:
        \(table(commands.map { ($0.name, $0.summary) }))

        Examples:
          seedctl run stubs.json -- ./MyApp
          seedctl serve stubs.json --port 8080

        See seedctl COMMAND --help for each, and seedctl --version for the release.
        """
    }
}
