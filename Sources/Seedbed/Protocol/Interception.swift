#if HAS_ENGINE
import SeedbedCore

/// What becomes of the sessions that `SeedbedIntercept` catches. The catching itself is all in that module.
package enum Interception {
    /// The protocol of the shared session. It is `nil` until intercepting begins.
    private static let sharedProtocol = Locked<AnyClass?>(nil)
    /// Whether new sessions are caught, once that has been tried.
    private static let works = Locked<Bool?>(nil)

    /// What an app asked for while there was nothing to stub.
    private static let postponed = Locked<(@Sendable () -> Void)?>(nil)

    /// Whether a test answers intercepted sessions, and not only a demo that may start.
    package static var isUnderTest: Bool { Launch.current.router?.isAlwaysStubbed == true }

    static var isPostponed: Bool { postponed.value != nil }

    static func beginIfAsked() { postponed.exchange(nil)?() }

    /// Begins to intercept. If there is nothing to stub, that waits for `Demo.prepare()`.
    ///
    /// - Parameters:
    ///   - install: Gives the shared session a protocol, and sends new sessions through `configuration(for:delegate:)`.
    ///   - limit: The likely cause if new sessions get past.
    ///   - makeSessions: Makes the sessions with which to check that they do not.
    package static func begin(
        installing install: @escaping @Sendable (AnyClass) -> Void, limit: String,
        makeSessions: () -> [URLSession] = plainSessions
    ) {
        guard let router = Launch.current.router else {
            postponed.exchange { begin(installing: install, limit: limit) }
            return
        }
        let problem =
            "Config.interceptAllSessions() reaches only URLSession.shared, and other sessions use the real network. "
            + "\(limit), or give them Config.sessionConfiguration()."
        let isWorking = works.withLock { works in
            if let works { return works }
            if let seeded = ProtocolBinding.bind(.default, to: router.withoutHome).protocolClasses?.first {
                install(seeded)
                sharedProtocol.exchange(seeded)
            }
            StrayRequests.refuseAll()
            let isCaught = makeSessions().allSatisfy {
                $0.configuration.protocolClasses?.first is SeededURLProtocol.Type
            }
            if !isCaught { warn(problem) }
            works = isCaught
            return isCaught
        }
        guard !isWorking else { return }
        Scope.innermost?.engine?.note(problem, at: nil)
        Launch.current.live?.complain(problem, isMiss: true)
    }

    /// The configuration for a session that is being made.
    package static func configuration(for given: URLSessionConfiguration, delegate: (any URLSessionDelegate)?)
        -> URLSessionConfiguration
    {
        guard let shared = sharedProtocol.value, !(delegate is any OwnSessionDelegate) else { return given }
        // One from `Config` stays tied to its scope. A copy of the shared session's may have settings of its own by now.
        let isFromConfig = given.protocolClasses?.contains { $0 is SeededURLProtocol.Type && $0 != shared } ?? false
        return isFromConfig ? given : Launch.current.sessionConfiguration(given)
    }

    /// A session from each initializer, already invalidated. They are made here, outside the module of the hooks.
    package static func plainSessions() -> [URLSession] {
        let sessions = [
            URLSession(configuration: .ephemeral),
            URLSession(configuration: .ephemeral, delegate: nil, delegateQueue: nil),
        ]
        for session in sessions { session.finishTasksAndInvalidate() }
        return sessions
    }
}

extension UpstreamRelay: OwnSessionDelegate {}
#endif
