#if HAS_ENGINE
import SeedbedEngine

/// What a process's arguments and environment mean for its sessions.
package final class Launch: Sendable {
    package let mode: Config.Mode
    /// Lines for standard error.
    package let warnings: [String]
    let ignoredFlag: Bool
    /// `nil` without the flag.
    private let backend: Backend?
    /// Set if a test's process answers.
    package let live: LiveClient?
    /// Whether it describes this process, whose scopes then apply to its sessions.
    private let isThisProcess: Bool

    /// - Parameters:
    ///   - arguments: The program's path, then its arguments.
    ///   - isThisProcess: False for a launch that only plays another process.
    ///   - environment: The variables. Seeds among them are read only if the flag is obeyed.
    ///   - hasTestFramework: Whether the signs of a test host can be believed. In a release build anyone can set a
    ///     variable, so there a test framework must be loaded too.
    package init(
        arguments: [String], allowsSeeds: Bool, isThisProcess: Bool = false, hasTestFramework: () -> Bool = { true },
        environment: [String: String]
    ) {
        self.isThisProcess = isThisProcess
        let hasFlag = Setting.hasFlag(in: Array(arguments.dropFirst()))
        ignoredFlag = hasFlag && !allowsSeeds
        if hasFlag && allowsSeeds {
            let seeds = Seeds(arguments: Array(arguments.dropFirst()), environment: environment)
            live = seeds.live.map { LiveClient(port: $0.port, token: $0.token, policy: $0.policy) }
            backend = Backend(
                source: live ?? seeds.engine, cookies: CookieJar(isWatched: seeds.looksAtCookies), logs: seeds.logs,
                printsFailures: true)
            warnings = seeds.warnings
        } else {
            backend = nil
            live = nil
            warnings = ignoredFlag ? [Self.releaseWarning] : []
        }
        let program = fileName(of: arguments.first ?? "")
        let hostsTests =
            program.hasSuffix(".xctest") || program == "xctest" || program == "swiftpm-testing-helper"
            || Self.testHostVariables.contains { environment[$0] != nil }
            || isThisProcess && TestFramework.linked.value != nil
        mode = hostsTests && hasTestFramework() ? .unitTesting : backend == nil ? .production : .uiTesting
    }

    /// Xcode sets these in a process that it loads a test bundle into.
    package static let testHostVariables = [
        "XCTestConfigurationFilePath", "XCTestBundlePath", "XCTestSessionIdentifier",
    ]

    private static let releaseWarning =
        "this is a release build, so UI-TESTING and all seeds are ignored; to obey them, call "
        + "Config.allowSeedsInRelease() first."

    /// `nil` where there is nothing to stub, now or later.
    var router: Router? {
        let hasScopes = isThisProcess && (mode == .unitTesting || Scope.hasEverOpened.value)
        return hasScopes || backend != nil || DemoSwitch.isPrepared
            ? Router(launch: backend, hasScopes: hasScopes) : nil
    }

    package func session(fallback: (any URLSessionProtocol)? = nil) -> any URLSessionProtocol {
        guard let router else {
            DemoSwitch.noteRealSession()
            return fallback ?? URLSession.shared
        }
        return SeededURLSession(router: router, fallback: Fallback(fallback))
    }

    package func sessionConfiguration(_ configuration: URLSessionConfiguration, isIntercepted: Bool = false)
        -> URLSessionConfiguration
    {
        var router = router
        router?.isIntercepted = isIntercepted
        if let warning = Self.backgroundWarning(identifier: configuration.identifier) {
            if router?.isAlwaysStubbed == true { warn(warning) }
            live?.complain(warning, isMiss: false)
            return configuration
        }
        guard let router else {
            DemoSwitch.noteRealSession()
            return configuration
        }
        return ProtocolBinding.bind(configuration, to: router)
    }

    package static func backgroundWarning(identifier: String?) -> String? {
        identifier.map {
            "the background session \(quoted($0)) cannot be stubbed, and uses the real network. Under test, use a "
                + "default configuration, or point the session at a StubServer."
        }
    }
}
#endif
