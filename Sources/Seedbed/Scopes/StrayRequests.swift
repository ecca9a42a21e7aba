#if HAS_ENGINE
import SeedbedEngine

/// Decides whether a request that belongs to no scope may go out. In a process that runs tests, few may.
package enum StrayRequests {
    private static let serverPorts = Locked<Set<UInt16>>([])

    /// Notes a stub server of this process. A request to it may always go out.
    package static func addServer(port: UInt16) { serverPorts.withLock { _ = $0.insert(port) } }
    package static func removeServer(port: UInt16) { serverPorts.withLock { _ = $0.remove(port) } }

    /// A program that is no test may open scopes too. It has the real network between them.
    static var areRefused: Bool { Launch.current.mode == .unitTesting || !Scope.open.isEmpty }

    static func isForOwnServer(_ url: URL?) -> Bool {
        guard let url, ["127.0.0.1", "localhost"].contains(url.host?.lowercased()),
            let port = url.port.flatMap(UInt16.init(exactly:))
        else { return false }
        return serverPorts.withLock { $0.contains(port) }
    }

    /// The variables are read for each request, so a suite can set them once it knows its server's port.
    static func mayGoOut(to text: String) -> Bool {
        guard let url = URL(string: text) else { return false }
        if isForOwnServer(url) { return true }
        let environment = ProcessInfo.processInfo.environment
        if (try? environment[Setting.unmatched.rawValue].map(Stubs.Unmatched.named)) == .network { return true }
        return environment[RealHosts.variable].map { RealHosts($0).contains(url) } ?? false
    }
}
#endif
