#if HAS_ENGINE
import SeedbedEngine

/// What becomes of the sessions that `SeedbedIntercept` catches. The catching itself is all in that module.
package enum Interception {
    /// Whether the hooks are in place.
    static let isOn = Locked(false)
    /// Whether new sessions are caught, once that has been tried.
    private static let works = Locked<Bool?>(nil)

    /// What an app asked for while there was nothing to stub.
    private static let postponed = Locked<(@Sendable () -> Void)?>(nil)

    static var isPostponed: Bool { postponed.value != nil }

    static func beginIfAsked() { postponed.exchange(nil)?() }

    /// Begins to intercept. If there is nothing to stub, that waits for `Demo.prepare()`.
    ///
    /// - Parameters:
    ///   - install: Sends new sessions through `configuration(for:delegate:)`.
    ///   - limit: The likely cause if new sessions get past.
    package static func begin(installing install: @escaping @Sendable () -> Void, limit: String) {
        guard let router = Launch.current.router else {
            postponed.exchange { begin(installing: install, limit: limit) }
            return
        }
        SharedSession.stub(isAlwaysStubbed: router.isAlwaysStubbed)
        let problem =
            "Only URLSession.shared and the sessions from Config are stubbed, and other sessions use the real network. "
            + "\(limit), or give them Config.sessionConfiguration()."
        let isWorking = works.withLock { works in
            if let works { return works }
            install()
            isOn.exchange(true)
            let isCaught = plainSessions().allSatisfy {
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
        guard isOn.value, !(delegate is any OwnSessionDelegate) else { return given }
        // One from `Config` stays tied to its test. A copy of the shared session's may have settings of its own by now.
        let isFromConfig = given.protocolClasses?.contains {
            $0 is SeededURLProtocol.Type && $0 != SharedSessionProtocol.self
        }
        return isFromConfig == true ? given : Launch.current.sessionConfiguration(given, isIntercepted: true)
    }

    /// A session from each initializer, already invalidated. They are made here, outside the module of the hooks.
    private static func plainSessions() -> [URLSession] {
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
