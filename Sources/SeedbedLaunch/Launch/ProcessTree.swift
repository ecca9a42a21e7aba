#if os(macOS) || os(Linux)
import SeedbedEngine

/// A child and its descendants.
package enum ProcessTree {
    /// Kills a running child, its process group, and descendants that have made groups of their own.
    ///
    /// - Returns: The child and the descendants that were found.
    static func kill(_ root: Int32) -> [Int32] {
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
        return found
    }

    /// Blocks until killed processes and their groups are gone, or for about a second: where nothing reaps orphans, as
    /// in some containers, they stay listed.
    static func awaitDeaths(of identifiers: [Int32]) {
        var left = identifiers.flatMap { [$0, -$0] }
        for _ in 0..<500 {
            left.removeAll { Foundation.kill($0, 0) != 0 }
            if left.isEmpty { return }
            usleep(2000)
        }
    }

    /// Frees the number of a child that has ended. Until then, a signal to that number reaches no other process.
    package static func reap(_ identifier: Int32) { waitpid(identifier, nil, WNOHANG) }

    /// Blocks until a child ends, and gives its status as a shell does. It is `nil` if the child was reaped elsewhere, as
    /// it is when this process ignores `SIGCHLD`.
    package static func awaitExit(of identifier: Int32) -> Int32? {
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
