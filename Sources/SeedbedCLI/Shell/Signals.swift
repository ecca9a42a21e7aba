import SeedbedHost

/// The child's identifier. A signal handler can reach only global memory, and can take no lock.
private nonisolated(unsafe) var receiver: Int32 = 0
/// A signal that came while there was no child.
private nonisolated(unsafe) var pending: Int32 = 0

enum Signals {
    typealias Handler = @convention(c) (Int32, UnsafeMutablePointer<siginfo_t>?, UnsafeMutableRawPointer?) -> Void

    /// Keeps a signal from ending this process. Unlike ignoring it, this is not passed on to a child.
    static func survive(_ number: Int32) { catching(number) { _, _, _ in } }

    /// Catches the signals that ask a program to end or to act, for `forward(to:)`.
    static func hold() {
        (receiver, pending) = (0, 0)
        for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2] {
            catching(number) { number, info, _ in
                guard receiver > 0 else {
                    pending = number
                    return
                }
                // A terminal signals the whole process group, so the child already has its Ctrl-C.
                if number == SIGHUP || info.map({ Signals.isFromProcess($0.pointee) }) ?? true {
                    kill(receiver, number)
                }
            }
        }
    }

    /// - Parameter child: 0 once it has ended.
    static func forward(to child: Int32) {
        receiver = child
        if child > 0 && pending != 0 { kill(child, pending) }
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
