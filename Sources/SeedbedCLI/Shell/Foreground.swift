import SeedbedHost

/// Runs a program as a shell would: on this process's streams, and in its process group.
///
/// `Process` gives a child a group of its own, in which reading from the terminal would stop it.
enum Foreground {
    /// A shell's statuses for a program that it cannot run, and for one that it cannot find.
    private static let cannotRun: Int32 = 126
    private static let notFound: Int32 = 127

    /// Returns the exit status as a shell gives it. `server` has stopped by then.
    static func run(_ program: [String], on server: LiveServer) -> (status: Int32, didLaunch: Bool) {
        var status = cannotRun
        var didLaunch = false
        for warning in ProcessInfo.processInfo.environment.keys.sorted().compactMap(Setting.warning(forVariable:)) {
            Console.warning(warning)
        }
        do {
            var plan = try LaunchPlan(arguments: Array(program.dropFirst()), environment: [:])
            try plan.attach(to: server)
            (status, didLaunch) = spawnAndWait([program[0]] + plan.arguments, environment: plan.environment)
        } catch {
            Console.error("\(error)")
        }
        _ = server.stop(site: CallSite(#filePath, #line), grace: 1)
        if didLaunch, let problem = server.attachmentProblem { Console.warning(problem) }
        return (status, didLaunch)
    }

    private static func spawnAndWait(_ words: [String], environment: [String: String]) -> (Int32, Bool) {
        let arguments = words.map { strdup($0) } + [nil]
        let variables = environment.map { strdup("\($0.key)=\($0.value)") } + [nil]
        defer { for string in arguments + variables { free(string) } }
        var attributes = emptySpawnAttributes()
        var noSignals = sigset_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        sigemptyset(&noSignals)
        posix_spawnattr_setsigmask(&attributes, &noSignals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
        // The threads of tasks block every signal, and one thread must take them.
        pthread_sigmask(SIG_SETMASK, &noSignals, nil)

        Signals.hold()
        var child: pid_t = 0
        let failure = posix_spawnp(&child, words[0], nil, &attributes, arguments, variables)
        guard failure == 0 else {
            Console.error("cannot launch \(quoted(words[0])): \(String(cString: strerror(failure))).")
            return (failure == ENOENT ? notFound : cannotRun, false)
        }
        let receiver = Locked<pid_t?>(child)
        Signals.forward(to: receiver)
        defer { receiver.exchange(nil) }
        var status: Int32 = 0
        while waitpid(child, &status, 0) < 0 && errno == EINTR {}
        return (shellStatus(fromWait: status), true)
    }

    /// Swift does not import the macros `WTERMSIG` and `WEXITSTATUS`, which read the low seven bits and the next byte.
    private static func shellStatus(fromWait status: Int32) -> Int32 {
        let signal = status % 128
        return signal == 0 ? status / 256 % 256 : 128 + signal
    }
}
