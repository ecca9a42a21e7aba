#if os(macOS) || os(Linux)
import SeedbedChecks
import SeedbedEngine

/// Runs a command-line app on a seeded network. It exists on macOS and Linux.
///
/// A request that no stub matches fails, and fails the test, unless the stubs say `unmatched: .network`. A value of
/// `SEEDBED_UNMATCHED` in ``environment`` wins over the stubs, and so does `fail` in this process's own environment. The
/// test also fails if the app was given stubs and never uses `Config`, as it then had the real network. An app that is
/// still running when the test is done with it has ``timeout`` to do so.
///
/// The app inherits this process's environment, less its seeds, and gets `UI-TESTING` as its last argument. When a
/// call returns or throws, the app and the processes that it started are gone. If this process is interrupted or
/// crashes, the app and its process group are killed.
///
/// A descendant survives only if it has left the app's process group and its parent has already ended, as a daemon has.
///
/// The app inherits none of the test's open files or ignored signals. Long values are split over several variables.
/// Seeds that are too large for that go through a private temporary folder, which is removed afterwards.
public struct Launcher: Sendable {
    private enum Program {
        case product(String)
        case path(String)
    }

    private let program: Program
    /// The network that the app gets.
    public var stubs: Stubs
    /// The app's own arguments.
    public var arguments: [String]
    /// Variables to set for the app.
    public var environment: [String: String]
    /// The limit for a whole `run`, and for each wait that names none.
    public var timeout: Duration = .seconds(30)
    private var allowsMisses = false

    /// A launcher for an executable product of the package under test.
    public init(product: String, stubs: Stubs = Stubs(), arguments: [String] = [], environment: [String: String] = [:])
    {
        program = .product(product)
        self.stubs = stubs
        self.arguments = arguments
        self.environment = environment
    }

    /// A launcher for the program at `path`.
    public init(path: String, stubs: Stubs = Stubs(), arguments: [String] = [], environment: [String: String] = [:]) {
        program = .path(path)
        self.stubs = stubs
        self.arguments = arguments
        self.environment = environment
    }

    /// A copy whose app may make a request that no stub matches without failing the test. The request still fails.
    ///
    /// ```swift
    /// let result = try await Launcher(product: "feed").allowMisses().run()
    /// #expect(result.misses == ["GET https://api.example.com/posts"])
    /// ```
    public func allowMisses() -> Launcher {
        var copy = self
        copy.allowsMisses = true
        return copy
    }

    /// Runs the app to its end, with `input` as all of its standard input.
    ///
    /// Any exit status is a result, not an error. Past ``timeout`` the test fails with the output so far.
    ///
    /// ```swift
    /// let result = try await Launcher(product: "feed", stubs: [.get("/posts").status(500)]).run()
    /// #expect(result.output.contains("500"))
    /// ```
    @discardableResult
    public func run(input: String = "", file: StaticString = #filePath, line: UInt = #line) async throws -> AppResult {
        try await drive(file: file, line: line) { app in
            app.child.send(Data(input.utf8))
            return try await app.finish(file: file, line: line)
        }
    }

    /// Launches the app and lets `body` type and wait. The stubs travel in the environment, and no socket is opened.
    ///
    /// ```swift
    /// try await Launcher(product: "feed", stubs: stubs).drive { app in
    ///     try await app.type("login demo")
    ///     try await app.waitForOutput("Logged in as demo.")
    /// }
    /// ```
    @discardableResult
    public func drive<Value>(
        isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath, line: UInt = #line,
        _ body: (RunningApp) async throws -> Value
    ) async throws -> Value {
        // A spec and a recorder stay in this process, so the app's requests have to come here.
        guard stubs.contracts.isEmpty, stubs.recordings.isEmpty else {
            return try await live(isolation: isolation, file: file, line: line) { app, _ in try await body(app) }
        }
        let path = try executablePath()
        var plan = try makePlan()
        try plan.seed(stubs, temporaryFolder: NSTemporaryDirectory())
        defer { plan.removeFiles() }
        for warning in stubs.warnings { warn(warning) }
        let app = try RunningApp(path: path, plan: plan, timeout: timeout, network: nil)
        let missFile = plan.missFile
        let hasStubs = !stubs.all.isEmpty || !stubs.rules.isEmpty || !stubs.collections.isEmpty
        var hasHadItsTime = false
        return try await Reporter.run(isolation: isolation) {
            let value = try await body(app)
            if hasStubs, !allowsMisses { await app.waitUntilSeeded() }
            hasHadItsTime = true
            return value
        } then: {
            // After a body that threw, an app that is still running may not have come to its seeds yet.
            let hasEnded = await app.status(within: .zero) != nil
            await app.end()
            guard !allowsMisses, !Task.isCancelled, let missFile else { return [] }
            let site = CallSite(file, line)
            if hasStubs, hasHadItsTime || hasEnded, !app.isSeeded {
                return [Failure(message: StubNetwork.Peer.neverAttached, site: site)]
            }
            return Self.misses(in: missFile, at: site)
        }
    }

    /// Launches the app with its stubs served from this process, where `body` can change them and see the requests.
    ///
    /// The test fails at this line if a request finds no stub, or if the app never attaches.
    ///
    /// ```swift
    /// try await Launcher(product: "feed", stubs: stubs).live { app, network in
    ///     try await app.type("post Hello")
    ///     try await network.waitForRequest(.post("/posts"))
    /// }
    /// ```
    @discardableResult
    public func live<Value>(
        isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath, line: UInt = #line,
        _ body: (RunningApp, StubNetwork) async throws -> Value
    ) async throws -> Value {
        try await live(preparing: { _ in }, isolation: isolation, at: CallSite(file, line), body)
    }

    /// - Parameter prepare: Gets the network before the app starts.
    func live<Value>(
        preparing prepare: (StubNetwork) throws -> Void, isolation: isolated (any Actor)?, at site: CallSite,
        _ body: (RunningApp, StubNetwork) async throws -> Value
    ) async throws -> Value {
        let path = try executablePath()
        var plan = try makePlan()
        let server = try LiveServer(stubs)
        if allowsMisses { server.network.allowMisses() }
        let app: RunningApp
        do {
            try prepare(server.network)
            try plan.attach(to: server)
            app = try RunningApp(path: path, plan: plan, timeout: timeout, network: server.network)
        } catch {
            _ = server.stop(site: site)
            throw error
        }
        return try await Reporter.run(watching: server.network, isolation: isolation) {
            let value = try await body(app, server.network)
            // A short body may be over before the app has had time to attach.
            await server.network.peer.wait(timeout: timeout) { $0.hasAttached == true || $0.ending != nil ? () : nil }
            return value
        } then: {
            await app.end()
            await server.network.peer.wait(timeout: .seconds(1), isCancellable: false) {
                $0.connections == 0 ? () : nil
            }
            let failures = server.stop(site: site)
            return Task.isCancelled ? [] : failures
        }
    }

    /// In a test's own environment, `network` speaks only of that process's requests, so it opens nothing for the app.
    private func makePlan() throws -> LaunchPlan {
        var given = environment
        let inherited = Setting.usersPolicy(in: ProcessInfo.processInfo.environment)
        if Setting.usersPolicy(in: given) == nil, let inherited, (try? Stubs.Unmatched.named(inherited)) != .network {
            given[Setting.unmatched.rawValue] = inherited
            given[Setting.seededPolicy] = nil
        }
        return try LaunchPlan(arguments: arguments, environment: given)
    }

    /// The first 20 different misses that a seeded app has listed.
    private static func misses(in file: String, at site: CallSite) -> [Failure] {
        var seen: Set<String> = []
        let explanations = MissFile.lines(at: file).compactMap(\.explanation)
        return explanations.filter { seen.insert($0).inserted }.prefix(20).map { Failure(message: $0, site: site) }
    }

    /// Where the app is.
    package func executablePath() throws -> String {
        switch program {
        case .path(let path):
            guard Self.isProgram(path) else {
                let cause =
                    FileManager.default.fileExists(atPath: path)
                    ? "it is not an executable file" : "there is no such file"
                throw SeedbedError(.launchFailed, "Cannot launch \(quoted(path)): \(cause).")
            }
            return path
        case .product(let name):
            let path = Self.productsFolder + "/" + name
            guard !Self.isProgram(path) else { return path }
            let built = ((try? FileManager.default.contentsOfDirectory(atPath: Self.productsFolder)) ?? [])
                .filter { !$0.contains(".") && Self.isProgram(Self.productsFolder + "/" + $0) }.sorted()
            throw SeedbedError(
                .launchFailed,
                "There is no product \(quoted(name)) in \(Self.productsFolder). "
                    + (built.isEmpty ? "" : "Did you mean \(quoted(nearest(to: name, among: built)))? ")
                    + "To have it built, make the test target depend on its target.")
        }
    }

    package static func isProgram(_ path: String) -> Bool {
        var status = stat()
        guard !path.utf8.contains(0), stat(path, &status) == 0 else { return false }
        return status.st_mode & S_IFMT == S_IFREG && access(path, X_OK) == 0
    }

    /// Products are built beside the test program, or beside the bundle or framework that holds this code.
    private static let productsFolder: String = {
        var url = Bundle(for: RunningApp.self).bundleURL
        while ["xctest", "framework"].contains(url.pathExtension) || url.lastPathComponent == "PackageFrameworks" {
            url.deleteLastPathComponent()
        }
        return url.path
    }()
}
#endif
