import SeedbedEngine

/// The process's limit on open files.
package enum Descriptors {
    /// How many descriptors a listener leaves free. Foundation and Dispatch trap or stall where they cannot open one of
    /// their own.
    private static let reserve: rlim_t = 16

    #if canImport(Darwin)
    // macOS refuses more.
    fileprivate static let (resource, wanted) = (RLIMIT_NOFILE, rlim_t(10_240))
    #else
    fileprivate static let (resource, wanted) = (Int32(RLIMIT_NOFILE.rawValue), rlim_t(65_536))
    #endif

    package static let shortage = "this process has run out of open files; raise the limit with ulimit -n"

    /// Whether a new descriptor shows that few are left. The system always gives out the lowest free number.
    static func isAmongLast(_ descriptor: Int32) -> Bool {
        var limit = rlimit()
        return getrlimit(resource, &limit) == 0 && rlim_t(descriptor) + reserve >= limit.rlim_cur
    }

    /// How many connections a proxy can serve. Each opens one to the origin later, and for a moment one to look up its
    /// name. They must never take the last descriptor: Dispatch on Linux opens a file each second, and traps if it cannot.
    static var proxiedConnections: Int {
        var limit = rlimit()
        guard getrlimit(resource, &limit) == 0 else { return .max }
        return max(1, (Int(clamping: limit.rlim_cur) - 2 * Int(reserve)) / 3)
    }

    package static var areScarce: Bool {
        let probe = placeholder()
        defer { if probe >= 0 { close(probe) } }
        return probe < 0 || isAmongLast(probe)
    }

    /// A descriptor that only takes up a number, or -1 if none is free.
    static func placeholder() -> Int32 { open("/dev/null", O_RDONLY | O_CLOEXEC) }
}

/// Raises this process's soft limit on open files, which a shell sets to 256 on macOS and to 1,024 on Linux.
package func allowManyDescriptors() {
    var limit = rlimit()
    guard getrlimit(Descriptors.resource, &limit) == 0, limit.rlim_cur < Descriptors.wanted else { return }
    limit.rlim_cur = min(limit.rlim_max, Descriptors.wanted)
    setrlimit(Descriptors.resource, &limit)
}
