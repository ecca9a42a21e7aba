#if HAS_ENGINE
import SeedbedEngine

extension Launch {
    #if DEBUG
    private static let isDebug = true
    #else
    private static let isDebug = false
    #endif

    private static let state = Locked<(launch: Launch?, allowsSeeds: Bool)>((nil, isDebug))

    /// This process's. Its arguments and environment are read on first use, and never again.
    package static var current: Launch {
        state.withLock { state in
            if let launch = state.launch { return launch }
            let launch = Launch(
                arguments: ProcessInfo.processInfo.arguments, allowsSeeds: state.allowsSeeds, isThisProcess: true,
                hasTestFramework: { isDebug || isTestFrameworkLoaded },
                environment: ProcessInfo.processInfo.environment)
            for warning in launch.warnings { warn(warning) }
            if launch.mode != .production { SharedSession.stub(isAlwaysStubbed: true) }
            state.launch = launch
            return launch
        }
    }

    static func allowSeedsInRelease() {
        state.withLock { state in
            state.allowsSeeds = true
            guard state.launch?.ignoredFlag == true else { return }
            state.launch = nil
            warn("Config.allowSeedsInRelease() came late: sessions obtained before it stay on the real network.")
        }
    }

    /// Whether XCTest or Swift Testing is in the process, going by the names of their types.
    package static var isTestFrameworkLoaded: Bool {
        #if canImport(ObjectiveC)
        NSClassFromString("XCTestCase") != nil || _typeByName("7Testing4TestV") != nil
        #else
        NSClassFromString("XCTest.XCTestCase") != nil || _typeByName("7Testing4TestV") != nil
        #endif
    }
}
#endif
