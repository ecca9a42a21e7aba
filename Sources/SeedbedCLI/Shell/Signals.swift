import SeedbedHost

enum Signals {
    typealias Handler = @convention(c) (Int32, UnsafeMutablePointer<siginfo_t>?, UnsafeMutableRawPointer?) -> Void

    /// Keeps a signal from ending this process. Unlike ignoring it, this is not passed on to a child.
    static func survive(_ number: Int32) { catching(number) { _, _, _ in } }

    /// A handler may do little more than write, so each signal travels through this pipe as a byte.
    private static let relay: (read: Int32, write: Int32) = makePipe() ?? (-1, -1)

    /// Catches the signals that ask a program to end or to act, and keeps them for `forward(to:)`.
    static func hold() {
        _ = fcntl(relay.write, F_SETFL, O_NONBLOCK)
        for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2] {
            catching(number) { number, info, _ in
                // A terminal signals the whole process group, so the child already has its Ctrl-C.
                guard number == SIGHUP || info.map({ Signals.isFromProcess($0.pointee) }) ?? true else { return }
                var byte = UInt8(truncatingIfNeeded: number)
                _ = write(Signals.relay.write, &byte, 1)
            }
        }
    }

    /// Passes each held signal on, for as long as there is a `child`.
    static func forward(to child: Locked<pid_t?>) {
        Thread.detachNewThread {
            var byte: UInt8 = 0
            while read(relay.read, &byte, 1) == 1 { child.withLock { if let child = $0 { kill(child, Int32(byte)) } } }
        }
    }

    /// Suspends until the process is asked to end.
    static func termination(onceListening ready: () throws -> Void) async throws {
        let (events, sink) = AsyncStream.makeStream(of: Void.self)
        let sources = [SIGINT, SIGTERM].map { number in
            signal(number, SIG_IGN)
            let source = DispatchSource.makeSignalSource(signal: number)
            source.setEventHandler { sink.finish() }
            source.activate()
            return source
        }
        defer { for source in sources { source.cancel() } }
        try ready()
        for await _ in events {}
    }

    private static func catching(_ number: Int32, _ handler: Handler) {
        var action = action(for: handler)
        action.sa_flags = SA_SIGINFO | SA_RESTART
        sigaction(number, &action, nil)
    }
}
