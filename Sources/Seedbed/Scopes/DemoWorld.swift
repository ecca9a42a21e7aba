#if HAS_ENGINE
import SeedbedEngine

/// An engine that the app itself runs. It shares no cookie, cache or credential with the app's real sessions.
package struct DemoWorld: Sendable {
    package let engine = Engine(unmatched: .fail, keepsJournal: false, tracksRequests: true)
    let backend: Backend

    package init() {
        backend = Backend(
            source: engine, cookies: CookieJar(sharing: .none), logs: false, printsFailures: true,
            isDemo: true)
    }

    package func sessionConfiguration(_ configuration: URLSessionConfiguration) -> URLSessionConfiguration {
        if let warning = Launch.backgroundWarning(identifier: configuration.identifier) {
            warn(warning)
            return configuration
        }
        return ProtocolBinding.bind(configuration, to: Router(only: backend))
    }

    package func session() -> URLSession { ProtocolBinding.session(to: Router(only: backend)) }

    package func end() {
        engine.close(reason: DemoSwitch.endReason)
        backend.cookies.close()
    }
}
#endif
