#if os(macOS) || os(Linux)
import SeedbedEngine

/// Starts programs.
///
/// Foundation's `Process` cannot serve. On Linux it reads past a buffer, and can crash, once some 1,350 descriptors are
/// open. Its child also takes over the signal mask of the calling thread, and a task's thread blocks every signal.
package enum Spawn {
    /// The system's reason for not starting a program.
    package struct Refusal: Error, CustomStringConvertible {
        package let code: Int32
        /// Whether the program is a file that exists. What is missing is then its interpreter.
        var isFile = false

        package var description: String {
            let advice =
                " It must be built for this system, or be a script whose first line is #! and an installed interpreter."
            return "\(String(cString: strerror(code)))." + (code == ENOEXEC || code == ENOENT && isFile ? advice : "")
        }
    }

    /// Starts a program as a shell would: from the `PATH`, on this process's streams, and in its process group, outside
    /// of which reading from the terminal would stop it.
    package static func inForeground(_ words: [String], environment: [String: String]) throws(Refusal) -> pid_t {
        try start(words, environment: environment, streams: nil)
    }

    /// Starts the program at the path `words[0]` in a process group of its own, with no signal ignored.
    ///
    /// - Parameter streams: Its standard input, output and error; `nil` is `/dev/null`. It gets no other descriptor.
    static func apart(_ words: [String], environment: [String: String], streams: [Int32?]) throws(Refusal) -> pid_t {
        try start(words, environment: environment, streams: streams)
    }

    private static func start(
        _ words: [String], environment: [String: String], streams: [Int32?]?
    ) throws(Refusal) -> pid_t {
        var (attributes, actions) = (blankAttributes(), blankActions())
        try check(posix_spawnattr_init(&attributes))
        defer { posix_spawnattr_destroy(&attributes) }
        try check(posix_spawn_file_actions_init(&actions))
        defer { posix_spawn_file_actions_destroy(&actions) }

        var signals = sigset_t()
        sigemptyset(&signals)
        try check(posix_spawnattr_setsigmask(&attributes, &signals))
        var flags = POSIX_SPAWN_SETSIGMASK
        if let streams {
            sigfillset(&signals)
            try check(posix_spawnattr_setsigdefault(&attributes, &signals))
            for (number, stream) in zip(Int32(0)..., streams) {
                if let stream {
                    try check(posix_spawn_file_actions_adddup2(&actions, stream, number))
                } else {
                    try check(posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0))
                }
            }
            flags |= POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP
            closeOtherDescriptors(actions: &actions, flags: &flags)
        }
        try check(posix_spawnattr_setflags(&attributes, Int16(flags)))

        let arguments = words.map { strdup($0) } + [nil]
        let variables = environment.map { strdup("\($0.key)=\($0.value)") } + [nil]
        defer { for string in arguments + variables { free(string) } }
        var child: pid_t = 0
        let code =
            streams == nil
            ? posix_spawnp(&child, words[0], &actions, &attributes, arguments, variables)
            : posix_spawn(&child, words[0], &actions, &attributes, arguments, variables)
        guard code == 0 else {
            throw Refusal(code: code, isFile: words[0].contains("/") && access(words[0], F_OK) == 0)
        }
        return child
    }

    private static func check(_ code: Int32) throws(Refusal) {
        guard code == 0 else { throw Refusal(code: code) }
    }
}
#endif
