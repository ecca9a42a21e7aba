#if os(macOS) || os(Linux)
import SeedbedCore

/// A child and its descendants.
enum ProcessTree {
    /// Kills a running child, its process group, and descendants that have made groups of their own.
    static func kill(_ root: Int32) {
        var found = [root]
        var index = 0
        while index < found.count {
            // A stopped process starts no further one.
            Foundation.kill(found[index], SIGSTOP)
            found += children(of: found[index]).filter { !found.contains($0) }
            index += 1
        }
        for identifier in found.reversed() {
            Foundation.kill(-identifier, SIGKILL)
            Foundation.kill(identifier, SIGKILL)
        }
    }

    /// Blocks until a child ends, and leaves it for Foundation to reap. Gives `nil` if Foundation was quicker.
    static func awaitExit(of identifier: Int32) -> Int32? {
        var info = siginfo_t()
        while true {
            let isReported = waitid(P_PID, id_t(identifier), &info, WEXITED | WNOWAIT) == 0
            guard isReported || errno == EINTR else { return nil }
            if isReported && Int(info.si_code) != Int(CLD_STOPPED) { break }
            // macOS reports a stopped child too, for as long as it is stopped.
            usleep(10_000)
        }
        return status(in: info) + (Int(info.si_code) == Int(CLD_EXITED) ? 0 : 128)
    }
}
#endif
