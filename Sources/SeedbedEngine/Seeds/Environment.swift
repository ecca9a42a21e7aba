#if HAS_ENGINE
#if canImport(Glibc)
@preconcurrency import Glibc
#endif

/// A process's variables as they were at one moment. A value is copied only while it is being looked at, since
/// keeping a megabyte of seeds that no request needs would slow the launch.
package struct Environment {
    private(set) var values: [String: () -> String]

    package init(_ variables: [String: String]) { values = variables.mapValues { value in { value } } }

    subscript(name: String) -> String? { values[name]?() }

    /// This process's. On Linux, `ProcessInfo` would copy every value. The pointers stay valid, as Glibc frees no
    /// entry, even after `setenv`.
    package static func current() -> Environment {
        #if canImport(Glibc)
        var current = Environment([:])
        let count = (0...).first { __environ?[$0] == nil } ?? 0
        current.values.reserveCapacity(count)
        for case let entry? in UnsafeBufferPointer(start: __environ, count: count).reversed() {
            guard let mark = strchr(entry, Int32(ASCII.equals)) else { continue }
            let name = String(lossy: UnsafeRawBufferPointer(start: entry, count: mark - entry))
            current.values[name] = { String(cString: mark + 1) }
        }
        return current
        #else
        return Environment(ProcessInfo.processInfo.environment)
        #endif
    }
}
#endif
