#if os(macOS) || os(Linux)
import SeedbedChecks
import SeedbedEngine

/// How an app ended, and what it wrote.
public struct AppResult: Sendable {
    /// The exit status, or 128 plus the number of the signal that ended the app, as a shell gives it.
    ///
    /// It is -1 if the system kept none, as happens in a test process that ignores `SIGCHLD`.
    public let status: Int32
    /// The same as ``status``.
    public var exitCode: Int32 { status }
    /// All of standard output.
    public let output: String
    /// All of standard error.
    public let errorOutput: String
    /// The method and URL of each request that no stub matched, whether it failed or went to the network.
    public let misses: [String]
}
#endif
