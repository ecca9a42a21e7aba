#if HAS_ENGINE
#if canImport(Glibc)
@preconcurrency import Glibc

extension Environment {
    /// This process's. `ProcessInfo` would copy every value, which adds a tenth to a launch with 1,000 seeds. The
    /// pointers stay valid, as Glibc frees no entry, even after `setenv`.
    package static func current() -> Environment {
        guard let entries = __environ else { return Environment([:]) }
        let count = (0...).first { entries[$0] == nil } ?? 0
        var values = [String: () -> String](minimumCapacity: count)
        for case let entry? in UnsafeBufferPointer(start: entries, count: count).reversed() {
            guard let mark = strchr(entry, Int32(ASCII.equals)) else { continue }
            values[String(lossy: UnsafeRawBufferPointer(start: entry, count: mark - entry))] = {
                String(cString: mark + 1)
            }
        }
        return Environment(values: values)
    }
}
#else
import Foundation

extension Environment {
    package static func current() -> Environment { Environment(ProcessInfo.processInfo.environment) }
}
#endif
#endif
