import SeedbedEngine

/// The room that arguments and an environment take when a program starts.
package struct LaunchSize {
    /// What Linux allows one argument or `NAME=value`. Holding to it everywhere keeps tests portable.
    private static let stringLimit = 131_071

    /// What this system allows them together.
    package static let systemLimit = min(max(sysconf(Int32(_SC_ARG_MAX)), 128 << 10), 2 << 20)

    private var total: Int
    private var longest = (name: "", size: 0)

    /// - Parameter reserve: Room to leave for what others add.
    package init(arguments: [String], environment: [String: String], reserve: Int) {
        total = reserve
        for argument in arguments { count("An argument", size: argument.utf8.count) }
        for (name, value) in environment { count(name, size: name.utf8.count + 1 + value.utf8.count) }
    }

    /// Each string also takes a NUL and a pointer.
    private mutating func count(_ name: String, size: Int) {
        total += size + 1 + MemoryLayout<UnsafeRawPointer>.size
        if size > longest.size { longest = (name, size) }
    }

    /// A sentence with the size and the limit, if the launch would fail.
    package func excess(over limit: Int = systemLimit) -> String? {
        if total > limit { return "The arguments and environment need \(total) bytes, over the limit of \(limit)." }
        guard longest.size > Self.stringLimit else { return nil }
        return
            "\(shortened(longest.name, to: 60)) has \(longest.size) bytes, "
            + "over the limit of \(Self.stringLimit) for one."
    }
}
