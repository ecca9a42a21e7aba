import SeedbedHost

/// Runs a program as a shell would: on this process's streams, and in its process group.
enum Foreground {
    /// A shell's statuses for a program that it cannot run, and for one that it cannot find.
    private static let cannotRun: Int32 = 126
    private static let notFound: Int32 = 127

    /// Returns the exit status as a shell gives it. `server` has stopped by then.
    static func run(_ program: [String], on server: LiveServer, environment: [String: String] = [:]) -> (
        status: Int32, didLaunch: Bool
    ) {
        var status = cannotRun
        var didLaunch = false
        do {
            var plan = try LaunchPlan(arguments: Array(program.dropFirst()), environment: environment)
            try plan.attach(to: server)
            (status, didLaunch) = spawnAndWait([program[0]] + plan.arguments, environment: plan.environment)
        } catch {
            Console.error("\(error)")
        }
        _ = server.stop(site: CallSite(#filePath, #line), grace: 1)
        if didLaunch, let problem = server.attachmentProblem { Console.error(problem) }
        return (status, didLaunch)
    }

    private static func spawnAndWait(_ words: [String], environment: [String: String]) -> (Int32, Bool) {
        Signals.unblockAll()
        Signals.hold()
        // The parent process may have set SIGCHLD to be ignored, and the system would then discard exit statuses.
        signal(SIGCHLD, SIG_DFL)
        let child: pid_t
        do {
            child = try Spawn.inForeground(words, environment: environment)
        } catch {
            Console.error("cannot launch \(quoted(words[0])): \(error)")
            return (error.code == ENOENT ? notFound : cannotRun, false)
        }
        let receiver = Locked<pid_t?>(child)
        Signals.forward(to: receiver)
        let status = ProcessTree.awaitExit(of: child)
        receiver.exchange(nil)
        ProcessTree.reap(child)
        return (status ?? cannotRun, true)
    }
}
