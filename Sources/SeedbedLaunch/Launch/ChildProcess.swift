#if os(macOS) || os(Linux)
import SeedbedControl
import SeedbedCore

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
        var isReaped = false
        /// Set once all output is in and every descriptor is closed.
        var status: Int32?
        /// Writing here wakes the pump. It is `nil` once closed.
        var wake: Int32?
    }

    let identifier: Int32
    let state: Monitor<State>

    /// - Parameter onEnd: Gets the status, before any wait for it ends.
    init(path: String, plan: LaunchPlan, onEnd: @escaping @Sendable (Int32) -> Void) throws {
        let process = Process()
        let state = Monitor(State())
        process.executableURL = URL(fileURLWithPath: path)
        process.arguments = plan.arguments
        process.environment = plan.environment
        process.terminationHandler = { process in
            let status = process.terminationStatus + (process.terminationReason == .uncaughtSignal ? 128 : 0)
            state.change { state in
                state.exit = state.exit ?? status
                state.isReaped = true
            }
        }
        let pipes = try Spawner.start(process, path: path)
        let identifier = process.processIdentifier
        self.identifier = identifier
        self.state = state
        state.update { $0.wake = pipes.wake.write }
        // Foundation reports the exit only once every descendant is gone too, so a thread watches for it.
        startThread(named: "Seedbed.exit") {
            let status = ProcessTree.awaitExit(of: identifier)
            kill(-identifier, SIGKILL)
            Watchdog.forget(group: identifier)
            state.change { $0.exit = $0.exit ?? status }
        }
        startThread(named: "Seedbed.pump") {
            PipePump(pipes: pipes, state: state).run()
            // A descendant that left the process group can put off Foundation's report for ever.
            _ = state.block(timeout: .seconds(1)) { $0.isReaped ? () : nil }
            withExtendedLifetime(process) {}
            let status = state.read(\.exit) ?? 0
            onEnd(status)
            state.update { $0.status = status }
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
        if state.read(\.exit) == nil { ProcessTree.kill(identifier) }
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
