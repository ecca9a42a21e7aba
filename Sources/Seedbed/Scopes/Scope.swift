#if HAS_ENGINE
import SeedbedEngine

/// The stubs of one unit test, for as long as it runs.
package final class Scope: Sendable {
    /// Which requests a scope serves.
    package enum Reach: Sendable {
        /// Those of the task that opened it and its children, and of the sessions that its test has made.
        case task
        /// Also those that belong to no other scope.
        case process
        /// The same, and scopes that open later nest inside it. XCTest gives a helper no closure to wrap a test in.
        case ambient
    }

    private struct State {
        var backend: Backend?
        var engine: Engine?
        var network: (any Sendable)?
        var wasCutShort = false
    }

    /// The scope that the current task was given. Read `ofCaller` instead.
    @TaskLocal package static var current: Scope?

    /// The scope of the calling task. An exception that cuts a scope short leaves it bound to the thread for good.
    static var ofCaller: Scope? { current.flatMap { $0.state.withLock({ $0.wasCutShort }) ? nil : $0 } }

    /// Whether `SEEDBED_LOG` is on. It is read once, as each look at the environment copies all of it.
    private static let logs =
        ProcessInfo.processInfo.environment[Setting.log.rawValue].flatMap(Setting.boolean) ?? false

    /// The open scopes, oldest first.
    private static let stack = Locked<[Scope]>([])
    static let hasEverOpened = Locked(false)

    static var open: [Scope] { stack.value }
    static var processWide: Scope? { stack.withLock { $0.last(where: \.isProcessWide) } }

    /// The scope that the calling code is inside.
    package static var innermost: Scope? { ofCaller ?? stack.withLock { $0.last { $0.reach == .ambient } } }

    /// The innermost open scope inside `outer`, or with no `outer` the innermost one of `test`. Where several are open
    /// side by side, it is the one around them, as nothing tells which of them is meant.
    static func innermost(below outer: Scope?, of test: TestID?) -> Scope? {
        guard outer != nil || test != nil else { return nil }
        let open = open
        var found = outer
        while true {
            let inner = open.filter { found == nil ? $0.test == test && $0.parent?.test != test : $0.parent === found }
            guard inner.count == 1 else { return found }
            found = inner[0]
        }
    }

    package let site: CallSite
    /// The test that opened it.
    let test = TestID.current
    private let reach: Reach
    package let parent: Scope?
    private let state = Locked(State())

    /// Opens a scope.
    ///
    /// - Parameters:
    ///   - engine: What answers its requests.
    ///   - network: The test's `StubNetwork` over that engine, a type that this module cannot name.
    ///   - parent: The scope that it nests inside.
    ///   - reach: Which requests it serves.
    ///   - site: The line that opens it.
    /// - Throws: A `SeedbedError` if it would be process-wide beside another test's process-wide scope.
    package init(engine: Engine, network: any Sendable, parent: Scope?, reach: Reach, site: CallSite) throws {
        self.site = site
        self.parent = parent
        self.reach = reach
        let cookies = CookieJar(sharing: isProcessWide ? .all : .allButShared, parent: parent?.backend?.cookies)
        let backend = Backend(source: engine, cookies: cookies, logs: Self.logs, printsFailures: false, scope: self)
        state.exchange(State(backend: backend, engine: engine, network: network))
        try Self.stack.withLock { stack in
            if isProcessWide, let other = stack.last(where: \.isProcessWide),
                !sequence(first: self, next: \.parent).contains(where: { $0 === other })
            {
                throw SeedbedError.invalid(
                    "The process-wide scope at \(other.site) is still open. Tests that open one must run one at "
                        + "a time: put them in one suite with the .serialized trait.")
            }
            stack.append(self)
        }
        Self.hasEverOpened.exchange(true)
        engine.surroundClosures { [weak self] closure in
            await Self.$current.withValue(self?.isProcessWide == false ? self : nil, operation: closure)
        }
    }

    package var isProcessWide: Bool { reach != .task }
    var isOpen: Bool { engine != nil }
    var backend: Backend? { state.withLock { $0.backend } }
    /// `nil` once the scope has ended.
    package var engine: Engine? { state.withLock { $0.engine } }
    /// `nil` once the scope has ended.
    package var network: (any Sendable)? { state.withLock { $0.network } }

    package var endMessage: String {
        "its scope (\(site)) has ended. Await the app's work before the test returns; for a singleton that requests "
            + "from a dispatch queue, use a process-wide scope."
    }

    /// Runs a request's callback in the scope, so that its own requests and tasks belong there too.
    ///
    /// A process-wide scope serves them anyway, and leaves them free to go on to the next test's.
    static func run(in scope: Scope?, _ callback: () -> Void) {
        guard let scope, !scope.isProcessWide else { return callback() }
        $current.withValue(scope, operation: callback)
    }

    /// Lets go of the stubs, which a session that outlives the test would otherwise keep, and forgets the cookies.
    package func end() {
        Self.stack.withLock { $0.removeAll { $0 === self } }
        let closed = Backend(scope: self) { [endMessage] _ in endMessage }
        state.exchange(State(backend: closed)).backend?.cookies.close()
    }

    /// Says, after `end`, that an exception has left the scope bound to its thread.
    package func noteCutShort() { state.withLock { $0.wasCutShort = true } }
}
#endif
