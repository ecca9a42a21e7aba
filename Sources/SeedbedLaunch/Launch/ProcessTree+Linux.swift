#if os(Linux)
import SeedbedEngine

extension ProcessTree {
    /// The processes, threads or descriptors that a folder of `/proc` lists.
    static func numbers(in folder: String) -> [Int32] {
        ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).compactMap { Int32($0) }
    }

    static func children(of parent: Int32) -> [Int32] {
        func text(_ path: String) -> String { String(lossy: (try? readFile(at: path)) ?? Data()) }
        if access("/proc/thread-self/children", R_OK) == 0 {
            return numbers(in: "/proc/\(parent)/task").flatMap {
                text("/proc/\(parent)/task/\($0)/children").pieces(" ").compactMap { Int32($0) }
            }
        }
        // Not every kernel lists children. In `stat`, the parent is the second field after the name's last bracket.
        return numbers(in: "/proc").filter {
            text("/proc/\($0)/stat").pieces(")").last?.pieces(" ").dropFirst(2).first == String(parent)
        }
    }

    static func status(in info: siginfo_t) -> Int32 { info._sifields._sigchld.si_status }

    /// Linux sends the signal to the writing thread, and forgets a blocked one when that thread ends.
    static func suppressBrokenPipeSignal(for descriptor: Int32) {
        var signals = sigset_t()
        sigemptyset(&signals)
        sigaddset(&signals, SIGPIPE)
        pthread_sigmask(SIG_BLOCK, &signals, nil)
    }
}
#endif
