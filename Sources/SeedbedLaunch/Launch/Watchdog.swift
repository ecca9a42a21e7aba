#if os(macOS) || os(Linux)
import SeedbedEngine
import SeedbedIO

/// A shell that outlives this process just long enough to kill the apps that are still running.
///
/// An app has a process group of its own, so Ctrl-C does not reach it. The shell reads a pipe that closes however this
/// process ends, which covers a crash and `SIGKILL` too, and needs no signal handler in the user's tests.
enum Watchdog {
    private static let script = """
        groups=' '
        while read -r change group; do
            case $change$groups in
            +*) groups="$groups$group " ;;
            *" $group "*) groups="${groups%%" $group "*} ${groups#*" $group "}" ;;
            esac
        done
        for group in $groups; do kill -s KILL -- "-$group"; done
        """

    /// The shell's input, once it runs. The reading end stays open here, so that writing never raises `SIGPIPE`.
    private static let input = Locked<Int32?>(nil)

    /// Starts the shell, unless it runs. Callers must take turns.
    static func start() throws {
        guard input.value == nil else { return }
        guard let pipe = makePipe() else {
            throw SeedbedError(.launchFailed, "Cannot make a pipe: \(systemErrorText).")
        }
        do {
            _ = try Spawn.apart(["/bin/sh", "-c", script], environment: [:], streams: [pipe.read, nil, nil])
        } catch {
            for end in [pipe.read, pipe.write] { close(end) }
            throw SeedbedError(.launchFailed, "Cannot launch /bin/sh to watch the app: \(error)")
        }
        _ = fcntl(pipe.write, F_SETFL, O_NONBLOCK)
        input.exchange(pipe.write)
    }

    static func watch(group: Int32) { tell("+ \(group)\n") }
    static func forget(group: Int32) { tell("- \(group)\n") }

    private static func tell(_ line: String) {
        if let descriptor = input.value { _ = write(descriptor, line, line.utf8.count) }
    }
}
#endif
