#if os(macOS)
import SeedbedEngine

extension ProcessTree {
    static func children(of parent: Int32) -> [Int32] {
        var name: [Int32] = [CTL_KERN, KERN_PROC, KERN_PROC_ALL]
        var size = 0
        guard sysctl(&name, 3, nil, &size, nil, 0) == 0 else { return [] }
        // Processes may start between the two calls.
        var table = [kinfo_proc](repeating: kinfo_proc(), count: size / MemoryLayout<kinfo_proc>.stride + 64)
        size = table.count * MemoryLayout<kinfo_proc>.stride
        guard sysctl(&name, 3, &table, &size, nil, 0) == 0 else { return [] }
        return table.prefix(size / MemoryLayout<kinfo_proc>.stride).filter { $0.kp_eproc.e_ppid == parent }.map(
            \.kp_proc.p_pid)
    }

    static func status(in info: siginfo_t) -> Int32 { info.si_status }

    static func suppressBrokenPipeSignal(for descriptor: Int32) { _ = fcntl(descriptor, F_SETNOSIGPIPE, 1) }
}
#endif
