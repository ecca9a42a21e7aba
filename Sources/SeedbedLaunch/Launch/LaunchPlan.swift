import Seedbed
import SeedbedEngine
import SeedbedIO

/// The arguments and environment of one child process.
package struct LaunchPlan: Sendable {
    package let arguments: [String]
    package private(set) var environment: [String: String]
    /// The private folder of seeds that did not fit in the environment.
    private var folder: String?
    /// Where a seeded app lists its misses.
    private(set) var missFile: String?

    /// - Parameter given: Variables to set on top of the `inherited` ones, less their seeds.
    package init(
        arguments: [String], environment given: [String: String],
        inheriting inherited: [String: String] = ProcessInfo.processInfo.environment
    ) throws {
        if let name = given.keys.first(where: { $0.isEmpty || $0.utf8.contains(ASCII.equals) || $0.utf8.contains(0) }) {
            throw SeedbedError.invalid("\(quoted(masked(url: name))) cannot name a variable; write each \"=\" as %3D.")
        }
        guard !(arguments + given.values).contains(where: { $0.utf8.contains(0) }) else {
            throw SeedbedError.invalid("An argument or a variable holds a NUL character, which would cut it short.")
        }
        self.arguments = Setting.hasFlag(in: arguments) ? arguments : arguments + [Setting.flag]
        environment = inherited.filter {
            !Setting.isSeed(variable: $0.key) && !Launch.testHostVariables.contains($0.key)
        }
        .merging(given) { $1 }
    }

    /// Points the app at a live server.
    package mutating func attach(to server: LiveServer) throws {
        let heeded = Setting.withoutSeeds(environment)
        let seeds = environment.keys.filter { heeded[$0] == nil } + arguments.filter(Setting.isSeed(argument:))
        if let seed = seeds.min() {
            throw SeedbedError.invalid("A live app would ignore \(masked(url: seed)). Say it in the stubs instead.")
        }
        environment.merge(server.variables) { $1 }
        try checkSize()
    }

    /// Plants the stubs in the environment, or in a private temporary folder if they do not fit.
    package mutating func seed(_ stubs: Stubs, temporaryFolder: String) throws {
        missFile = "\(temporaryFolder)/Seedbed-\(UUID()).misses"
        environment[Setting.misses.rawValue] = missFile
        try checkSize()
        let bodyBytes = stubs.all.lazy.flatMap(\.responses).reduce(0) { $0 + $1.reply.body.count }
        var excess: String? = "The stubs' bodies have \(bodyBytes) bytes, over the limit of \(LaunchSize.systemLimit)."
        if bodyBytes <= LaunchSize.systemLimit {
            let seeded = environment.merging(try variables(for: stubs)) { given, _ in given }
            excess = Self.excess(arguments, seeded)
            if excess == nil { environment = seeded }
        }
        guard let excess else { return }
        do {
            try seedThroughFiles(stubs, in: temporaryFolder)
        } catch let error as SeedbedError where error.code == .writeFailed {
            removeFiles()
            throw SeedbedError(.tooLarge, "\(excess) A temporary file cannot serve either: \(error)")
        } catch {
            removeFiles()
            throw error
        }
    }

    func removeFiles() {
        for case let path? in [folder, missFile] { try? FileManager.default.removeItem(atPath: path) }
    }

    /// Stubs that name no policy leave it to a stub file or a live test that the user has given the app. Those fail a
    /// miss by default too.
    private func variables(for stubs: Stubs) throws -> [String: String] {
        var variables = try SeedEncoder.variables(for: stubs, usersPolicy: environment[Setting.unmatched.rawValue])
        let given = Set(Array(environment.keys) + arguments.compactMap { Setting.split(argument: $0)?.name })
        if stubs.unmatched == nil, [Setting.file, .stubs, .live].contains(where: { given.contains($0.rawValue) }) {
            variables[Setting.unmatched.rawValue] = nil
            variables[Setting.seededPolicy] = nil
        }
        return variables
    }

    private mutating func seedThroughFiles(_ stubs: Stubs, in parent: String) throws {
        let name = Setting.file.rawValue
        guard environment[name] == nil, !arguments.contains(where: { $0.hasPrefix("-" + name) }) else {
            throw SeedbedError(.writeFailed, "\(name) is already set.")
        }
        let folder = "\(parent)/Seedbed-\(UUID())"
        guard mkdir(folder, 0o700) == 0 else { throw SeedbedError(.writeFailed, "\(parent): \(systemErrorText).") }
        self.folder = folder
        var count = 0
        let text = try SeedEncoder.fileText(for: stubs) { _, reply in
            guard reply.body.count > 4096 else { return SeedEncoder.exactBody(reply) }
            count += 1
            try writeFile(reply.body, to: "\(folder)/\(count).bin", replacing: false, isDurable: false)
            return .file("\(count).bin")
        }
        try writeFile(Data(text.utf8), to: folder + "/stubs.json", replacing: false, isDurable: false)
        environment[name] = folder + "/stubs.json"
    }

    private func checkSize() throws {
        if let excess = Self.excess(arguments, environment) { throw SeedbedError(.tooLarge, excess) }
    }

    /// The reserve is for the program's path, and for what a shell in between adds.
    private static func excess(_ arguments: [String], _ environment: [String: String]) -> String? {
        LaunchSize(arguments: arguments, environment: environment, reserve: 16 << 10).excess()
    }
}
