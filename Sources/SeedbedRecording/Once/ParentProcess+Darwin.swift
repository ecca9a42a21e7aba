#if canImport(Darwin)
import SeedbedEngine

/// The name of the program that started this process.
func parentProcessName() -> String {
    var name: [Int32] = [CTL_KERN, KERN_PROC, KERN_PROC_PID, getppid()]
    var process = kinfo_proc()
    var size = MemoryLayout<kinfo_proc>.stride
    guard sysctl(&name, 4, &process, &size, nil, 0) == 0 else { return "" }
    return withUnsafeBytes(of: process.kp_proc.p_comm) { String(lossy: $0.prefix { $0 != 0 }) }
}
#endif
