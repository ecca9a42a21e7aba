#if os(macOS) || os(Linux)
import SeedbedChecks
import SeedbedEngine

/// An app that a ``Launcher`` is driving.
///
/// A wait that reaches its time limit, or that the app's end makes hopeless, fails the test at the caller's line with
/// the output so far, and throws.
///
/// ```swift
/// try await app.type("post Hello")
/// try await app.waitForOutput("Posted.")
/// #expect(try await app.finish().status == 0)
/// ```
///
/// Each `waitForOutput` looks after the text that the one before found. The time limit is 30 seconds unless the
/// launcher's `timeout` is set. The app writes into a pipe, so it must flush what a test waits for.
public final class RunningApp: Sendable {
    private let start: @Sendable () throws -> ChildProcess
    private let current: Locked<ChildProcess>
    private let isOver = Locked(false)
    private let timeout: Duration
    private let name: String
    private let network: StubNetwork?
    private let missFile: String?

    package init(path: String, plan: LaunchPlan, timeout: Duration, network: StubNetwork?) throws {
        try Task.checkCancellation()
        let name = fileName(of: path)
        start = {
            network?.peer.update { $0.ending = nil }
            return try ChildProcess(path: path, plan: plan) { status in
                network?.peer.update { $0.ending = "\(name) ended with status \(status)" }
            }
        }
        current = Locked(try start())
        self.timeout = timeout
        self.name = name
        self.network = network
        missFile = plan.missFile
    }

    var child: ChildProcess { current.value }

    /// The app's process identifier.
    public var processIdentifier: Int32 { child.identifier }
    /// Standard output so far.
    public var output: String { child.state.read { String(lossy: $0.streams[0].bytes) } }
    /// Standard error so far.
    public var errorOutput: String { child.state.read { String(lossy: $0.streams[1].bytes) } }

    /// Writes `text` and a line break to the app's standard input.
    public func type(_ text: String, file: StaticString = #filePath, line: UInt = #line) async throws {
        guard let mark = child.send(Data((text + "\n").utf8)) else {
            throw failure(.appEnded, "Cannot type: the input of \(name) is closed.", at: CallSite(file, line))
        }
        try await wait(for: "\(name) to take its input", timeout: nil, at: CallSite(file, line)) {
            $0.inputTaken >= mark
        }
    }

    /// Waits for `text` on standard output, after the text that the last such wait found.
    public func waitForOutput(
        _ text: String, timeout: Duration? = nil, file: StaticString = #filePath, line: UInt = #line
    ) async throws {
        try await wait(for: text, stream: 0, timeout: timeout, at: CallSite(file, line))
    }

    /// Waits for `text` on standard error, after the text that the last such wait found.
    public func waitForErrorOutput(
        _ text: String, timeout: Duration? = nil, file: StaticString = #filePath, line: UInt = #line
    ) async throws {
        try await wait(for: text, stream: 1, timeout: timeout, at: CallSite(file, line))
    }

    /// Ends the app's input, and waits for the app to end.
    @discardableResult
    public func finish(timeout: Duration? = nil, file: StaticString = #filePath, line: UInt = #line) async throws
        -> AppResult
    {
        child.closeInput()
        try await wait(for: "\(name) to end", timeout: timeout, at: CallSite(file, line)) { $0.status != nil }
        let misses =
            missFile.map { MissFile.lines(at: $0).map(\.request) } ?? network?.misses.map(\.request.description) ?? []
        return AppResult(
            status: child.state.read(\.status) ?? 0, output: output, errorOutput: errorOutput, misses: misses)
    }

    /// Sends a signal, such as `SIGTERM`, to the app, unless it has ended.
    public func send(signal: Int32) { child.send(signal: signal) }

    /// Kills the app and launches it again, with empty output. A live network keeps its stubs, items, states and journal.
    public func relaunch() async throws {
        await child.end()
        try isOver.withLock { isOver in
            guard !isOver else {
                throw SeedbedError(.launchFailed, "Cannot relaunch \(name): its launcher has returned.")
            }
            current.exchange(try start())
        }
    }

    /// Queues bytes for standard input, and with `isLast` ends it.
    package func feed(_ data: Data, isLast: Bool) {
        child.send(data)
        if isLast { child.closeInput() }
    }

    /// The exit status, or `nil` if the app still runs after `timeout`.
    package func status(within timeout: Duration) async -> Int32? {
        await child.state.wait(timeout: timeout) { $0.status }
    }

    /// Whether the app has read the seeds in its environment, at which it makes its file of misses.
    var isSeeded: Bool { missFile.map(FileManager.default.fileExists) ?? false }

    /// Returns once the app has read its seeds or has ended, or after the time limit.
    func waitUntilSeeded() async {
        let start = ContinuousClock.now
        // A new file wakes nobody, so this has to look again and again.
        while !isSeeded, child.state.read(\.status) == nil, start.duration(to: .now) < timeout {
            guard (try? await Task.sleep(for: .milliseconds(5))) != nil else { return }
        }
    }

    /// Fails the test if a fault of its own has ended the app.
    func requireNoCrash(at site: CallSite) throws {
        let crashes = [SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV].map { 128 + $0 }
        guard let status = child.state.read(\.exit), crashes.contains(status) else { return }
        throw failure(.appEnded, "\(name) crashed with status \(status).", at: site)
    }

    package func end() async {
        isOver.exchange(true)
        await child.end()
    }

    private func wait(for text: String, stream: Int, timeout: Duration?, at site: CallSite) async throws {
        let needle = Data(text.utf8)
        let searched = Locked(0)
        try await wait(for: "the output \(quoted(text))", timeout: timeout, at: site) { state in
            let bytes = state.streams[stream].bytes
            let from = max(state.streams[stream].consumed, searched.exchange(bytes.count) - needle.count)
            guard let found = bytes.range(ofBytes: needle, from: from) else { return false }
            state.streams[stream].consumed = found.upperBound
            return true
        }
    }

    private func wait(
        for goal: String, timeout: Duration?, at site: CallSite,
        until isMet: @escaping @Sendable (inout ChildProcess.State) -> Bool
    ) async throws {
        let child = child
        let limit = timeout ?? self.timeout
        let succeeded: Bool? = await child.state.wait(timeout: limit) { state in
            if isMet(&state) { return true }
            return state.status == nil ? nil : false
        }
        guard succeeded != true else { return }
        try Task.checkCancellation()
        guard succeeded == false, let status = child.state.read(\.status) else {
            throw failure(.timedOut, "Waited \(secondsText(limit.inSeconds)) s for \(goal) in vain.", at: site)
        }
        throw failure(.appEnded, "Waited for \(goal), but \(name) ended with status \(status).", at: site)
    }

    private func failure(_ code: SeedbedError.Code, _ heading: String, at site: CallSite) -> any Error {
        let sections = zip(["Output", "Error output"], child.state.read(\.streams)).map { title, stream in
            let lines = String(lossy: stream.bytes.suffix(4000)).trimmed.pieces("\n").map { "\n  " + $0 }.joined()
            return stream.bytes.isEmpty
                ? "\(title): none" : "\(title)\(stream.bytes.count > 4000 ? ", its end" : ""):\(lines)"
        }
        let hints = [network?.peer.read(\.attachmentProblem)].compactMap { $0 }
        return Reporter.error(code, ([heading] + sections + hints).joined(separator: "\n"), at: site)
    }
}
#endif
