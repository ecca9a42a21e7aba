#if os(macOS) || os(Linux)
import SeedbedEngine
import SeedbedIO

/// Feeds and drains a child's pipes on one thread, so that the child never blocks on a full one.
struct PipePump {
    struct Pipes: Sendable {
        private let ends: [(read: Int32, write: Int32)]

        init() throws {
            var ends: [(read: Int32, write: Int32)] = []
            for _ in 0..<4 {
                guard let pair = makePipe() else {
                    let cause = systemErrorText
                    for end in ends.flatMap({ [$0.read, $0.write] }) { close(end) }
                    throw SeedbedError(.launchFailed, "Cannot make a pipe: \(cause).")
                }
                ends.append(pair)
            }
            self.ends = ends
            for end in ownEnds { _ = fcntl(end, F_SETFL, O_NONBLOCK) }
        }

        var wake: (read: Int32, write: Int32) { ends[3] }
        var input: Int32 { ends[0].write }
        /// Standard output and standard error.
        var outputs: [Int32] { [ends[1].read, ends[2].read] }
        var childEnds: [Int32] { [ends[0].read, ends[1].write, ends[2].write] }
        var ownEnds: [Int32] { outputs + [input, wake.read, wake.write] }
    }

    let pipes: Pipes
    let state: Monitor<ChildProcess.State>

    /// Returns once the child has ended and its output is in, with every descriptor closed.
    func run() {
        var open = Set(pipes.ownEnds)
        var buffer = [UInt8](repeating: 0, count: 64 << 10)
        ProcessTree.suppressBrokenPipeSignal(for: pipes.input)
        func shut(_ descriptor: Int32) {
            if open.remove(descriptor) != nil { close(descriptor) }
        }
        while true {
            _ = read(pipes.wake.read, &buffer, buffer.count)
            // Asked before draining: all that an ended child wrote is then in the pipes for this last round.
            let hasEnded = state.read { $0.exit != nil }
            for (stream, output) in pipes.outputs.enumerated() where open.contains(output) {
                if !drain(output, into: stream, &buffer) { shut(output) }
            }
            if open.contains(pipes.input), !feed(pipes.input) { shut(pipes.input) }
            if hasEnded { break }
            var watched = (pipes.outputs + [pipes.wake.read]).filter(open.contains).map {
                pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
            }
            if open.contains(pipes.input), state.read({ !$0.input.isEmpty }) {
                watched.append(pollfd(fd: pipes.input, events: Int16(POLLOUT), revents: 0))
            }
            poll(&watched, nfds_t(watched.count), -1)
        }
        state.update { state in
            state.wake = nil
            state.isInputClosed = true
        }
        for descriptor in open { close(descriptor) }
    }

    /// Returns whether the pipe is still open. It reads a bounded amount, as a stray descendant may write for ever.
    private func drain(_ descriptor: Int32, into stream: Int, _ buffer: inout [UInt8]) -> Bool {
        for _ in 0..<32 {
            let count = read(descriptor, &buffer, buffer.count)
            guard count > 0 else { return count < 0 }
            state.update { state in
                let room = Limits.bytes - state.streams[stream].bytes.count
                guard room >= 0 else { return }
                state.streams[stream].bytes.append(buffer, count: min(count, room))
                if count > room {
                    state.streams[stream].bytes += Data("\n[Seedbed keeps only the first 256 MiB.]\n".utf8)
                }
            }
        }
        return true
    }

    /// Returns whether the pipe should stay open.
    private func feed(_ descriptor: Int32) -> Bool {
        state.update { state in
            if !state.input.isEmpty {
                let count = state.input.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
                if count >= 0 {
                    state.inputTaken += count
                    state.input = count == state.input.count ? Data() : state.input.dropFirst(count)
                } else if errno != EAGAIN && errno != EINTR {
                    state.input = Data()
                    state.isInputClosed = true
                }
            }
            return !state.isInputClosed || !state.input.isEmpty
        }
    }
}
#endif
