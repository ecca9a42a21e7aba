#if os(macOS) || os(Linux)
import SeedbedControl
import SeedbedCore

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
        var childEnds: [Int32] { [ends[0].read, ends[1].write, ends[2].write] }
        /// Output, error output, input, and the two ends for waking.
        var ownEnds: [Int32] { [ends[1].read, ends[2].read, ends[0].write, wake.read, wake.write] }
    }

    let pipes: Pipes
    let state: Monitor<ChildProcess.State>

    /// Returns once the child has ended and its output is in, with every descriptor closed.
    func run() {
        var open = pipes.ownEnds
        var buffer = [UInt8](repeating: 0, count: 64 << 10)
        ProcessTree.suppressBrokenPipeSignal(for: open[2])
        func shut(_ index: Int) {
            if open[index] >= 0 { close(open[index]) }
            open[index] = -1
        }
        var hasEnded = false
        while !hasEnded {
            // Read first: all that the child wrote before it ended is then in the pipes for this last round.
            _ = read(open[3], &buffer, buffer.count)
            hasEnded = state.read { $0.exit != nil }
            for stream in 0..<2 where open[stream] >= 0 && !drain(open[stream], into: stream, &buffer) { shut(stream) }
            if open[2] >= 0 && !feed(open[2]) { shut(2) }
            let isInputWaiting = state.read { !$0.input.isEmpty }
            var watched = [open[0], open[1], open[3]].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
            if isInputWaiting { watched.append(pollfd(fd: open[2], events: Int16(POLLOUT), revents: 0)) }
            if !hasEnded { poll(&watched, nfds_t(watched.count), -1) }
        }
        state.update { ($0.wake, $0.isInputClosed) = (nil, true) }
        for index in open.indices { shut(index) }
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
                    (state.input, state.isInputClosed) = (Data(), true)
                }
            }
            return !state.isInputClosed || !state.input.isEmpty
        }
    }
}
#endif
