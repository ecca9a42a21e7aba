#if os(macOS) || os(Linux)
import SeedbedCore

/// The one thread that starts every child, one at a time.
///
/// A child inherits its thread's signal mask, which on the threads of tasks blocks everything, and descriptors that
/// another launch opens meanwhile. On Linux `Process.run` also leaves three descriptors on each thread that calls it.
enum Spawner {
    private static let jobs = Locked<[@Sendable () -> Void]>([])

    private static let hasJob: DispatchSemaphore = {
        let semaphore = DispatchSemaphore(value: 0)
        startThread(named: "Seedbed.spawn") {
            var empty = sigset_t()
            sigemptyset(&empty)
            pthread_sigmask(SIG_SETMASK, &empty, nil)
            while true {
                semaphore.wait()
                withAutoreleasePool(jobs.withLock { $0.removeFirst() })
            }
        }
        return semaphore
    }()

    /// Starts `process` on new pipes, and returns them with the child's ends closed.
    static func start(_ process: Process, path: String) throws -> PipePump.Pipes {
        let result = Locked<Result<PipePump.Pipes, any Error>?>(nil)
        let done = DispatchSemaphore(value: 0)
        jobs.withLock {
            $0.append {
                result.exchange(Result { try spawn(process, path: path) })
                done.signal()
            }
        }
        hasJob.signal()
        done.wait()
        return try result.value!.get()
    }

    private static func spawn(_ process: Process, path: String) throws -> PipePump.Pipes {
        try Watchdog.start()
        let pipes = try PipePump.Pipes()
        defer { for end in pipes.childEnds { close(end) } }
        let handles = pipes.childEnds.map { FileHandle(fileDescriptor: $0, closeOnDealloc: false) }
        process.standardInput = handles[0]
        process.standardOutput = handles[1]
        process.standardError = handles[2]
        do {
            try process.run()
        } catch {
            for end in pipes.ownEnds { close(end) }
            throw SeedbedError(.launchFailed, "Cannot launch \(quoted(path)): \(error.localizedDescription)")
        }
        Watchdog.watch(group: process.processIdentifier)
        return pipes
    }
}
#endif
