#if os(macOS) || os(Linux)
import SeedbedEngine
import SeedbedIO

/// One run of a program, with its three standard streams on pipes.
final class ChildProcess: Sendable {
    struct Stream {
        var bytes = Data()
        /// Where the text that was last waited for ends.
        var consumed = 0
    }

    struct State {
        /// Standard output and standard error.
        var streams = [Stream(), Stream()]
        /// Input that waits for room in the pipe.
        var input = Data()
        /// How many bytes of input the pipe has taken.
        var inputTaken = 0
        var isInputClosed = false
        /// Set as soon as the program has ended.
        var exit: Int32?
        /// The processes that `end` killed.
        var killed: [Int32] = []
        /// Set once all output is in and every descriptor is closed.
        var status: Int32?
        /// Writing here wakes the pump. It is `nil` once closed.
        var wake: Int32?
    }

    /// Launches take turns, so that no child inherits a pipe that another launch has only just made.
    private static let launching = Locked(())

    let identifier: Int32
    let state: Monitor<State>

    /// - Parameter onEnd: Gets the status, before any wait for it ends.
    init(path: String, plan: LaunchPlan, onEnd: @escaping @Sendable (Int32) -> Void) throws {
        let (identifier, pipes) = try Self.launching.withLock { _ in try Self.launch(path, plan: plan) }
        let state = Monitor(State(wake: pipes.wake.write))
        self.identifier = identifier
        self.state = state
        startThread(named: "Seedbed.exit") {
            let status = ProcessTree.awaitExit(of: identifier)
            kill(-identifier, SIGKILL)
            Watchdog.forget(group: identifier)
            state.change { $0.exit = status ?? -1 }
        }
        startThread(named: "Seedbed.pump") {
            PipePump(pipes: pipes, state: state).run()
            ProcessTree.reap(identifier)
            ProcessTree.awaitDeaths(of: [identifier] + state.read(\.killed))
            let status = state.read(\.exit) ?? -1
            onEnd(status)
            state.update { $0.status = status }
        }
    }

    /// Starts the program on new pipes, and returns them with the child's ends closed.
    private static func launch(_ path: String, plan: LaunchPlan) throws -> (Int32, PipePump.Pipes) {
        try Watchdog.start()
        let pipes = try PipePump.Pipes()
        defer { for end in pipes.childEnds { close(end) } }
        let words = [URL(fileURLWithPath: path).path] + plan.arguments
        do {
            let identifier = try Spawn.apart(words, environment: plan.environment, streams: pipes.childEnds)
            Watchdog.watch(group: identifier)
            return (identifier, pipes)
        } catch {
            for end in pipes.ownEnds { close(end) }
            throw SeedbedError(.launchFailed, "Cannot launch \(quoted(path)): \(error)")
        }
    }

    /// Queues bytes for standard input. Returns what `inputTaken` will then reach, or `nil` if it is closed.
    @discardableResult
    func send(_ data: Data) -> Int? {
        state.change { state in
            guard !state.isInputClosed else { return nil }
            state.input += data
            return state.inputTaken + state.input.count
        }
    }

    func closeInput() { state.change { $0.isInputClosed = true } }

    func send(signal: Int32) { state.read { if $0.exit == nil { kill(identifier, signal) } } }

    /// Kills the program and its descendants, and waits until it is gone, even in a cancelled task.
    func end() async {
        state.update { if $0.exit == nil { $0.killed += ProcessTree.kill(identifier) } }
        _ = await state.wait(timeout: .seconds(30), isCancellable: false) { $0.status }
    }
}

extension Monitor<ChildProcess.State> {
    /// Changes the state and wakes the pump.
    @discardableResult
    fileprivate func change<Value>(_ body: (inout State) -> Value) -> Value {
        update { state in
            var byte: UInt8 = 0
            if let wake = state.wake { _ = write(wake, &byte, 1) }
            return body(&state)
        }
    }
}
#endif
