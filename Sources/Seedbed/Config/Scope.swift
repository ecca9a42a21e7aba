#if HAS_ENGINE
import SeedbedCore

/// The stubs of one unit test, for as long as it runs.
package final class Scope: Sendable {
    @TaskLocal package static var current: Scope?

    private static let shared = Locked<(hasOpened: Bool, openCount: Int, processWide: [Scope])>((false, 0, []))

    static var hasEverOpened: Bool { shared.withLock { $0.hasOpened } }
    static var isAnyOpen: Bool { shared.withLock { $0.openCount > 0 } }
    package static var processWide: Scope? { shared.withLock { $0.processWide.last } }

    package let site: CallSite
    let isProcessWide: Bool
    package let parent: Scope?
    private let state: Locked<(backend: Backend, owner: (any Sendable)?)>

    /// - Parameter owner: What the test knows the scope by. The scope keeps it until it ends.
    package init(engine: Engine, owner: any Sendable, parent: Scope?, isProcessWide: Bool, site: CallSite) throws {
        self.site = site
        self.parent = parent
        self.isProcessWide = isProcessWide
        let logs = getenv(Setting.log.rawValue).flatMap { Setting.boolean(String(cString: $0)) } ?? false
        let cookies = CookieJar(avoidsSharedStorage: !isProcessWide, parent: parent?.backend.cookies)
        state = Locked((Backend(source: engine, cookies: cookies, logs: logs, printsFailures: false), owner))
        try Self.shared.withLock { shared in
            if isProcessWide, let other = shared.processWide.last,
                !sequence(first: self, next: \.parent).contains(where: { $0 === other })
            {
                throw SeedbedError.invalid(
                    "The process-wide scope at \(other.site) is still open. Tests that open one must run one at "
                        + "a time: put them in one suite with the .serialized trait.")
            }
            (shared.hasOpened, shared.openCount) = (true, shared.openCount + 1)
            if isProcessWide { shared.processWide.append(self) }
        }
    }

    var backend: Backend { state.withLock { $0.backend } }
    package var owner: (any Sendable)? { state.withLock { $0.owner } }

    package var endMessage: String {
        "its scope (\(site)) has ended. Await the app's work before the test returns; for a singleton that requests "
            + "from a dispatch queue, use a process-wide scope."
    }

    /// Lets go of the stubs, which a session that outlives the test would otherwise keep, and forgets the cookies.
    package func end() {
        Self.shared.withLock { shared in
            shared.openCount -= 1
            shared.processWide.removeAll { $0 === self }
        }
        let closed = Engine(unmatched: .fail)
        closed.close(reason: endMessage)
        let cookies = backend.cookies
        state.exchange((Backend(source: closed, cookies: cookies, logs: false, printsFailures: true), nil))
        cookies.close()
    }
}
#endif
