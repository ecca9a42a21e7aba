import Seedbed
import SeedbedEngine
import SeedbedIntercept

/// Stubs every session of a process that runs tests, before the first of them starts.
package enum TestStartup {
    private static let once: Void = {
        guard Launch.isTestFrameworkLoaded else { return }
        TestFramework.linked.exchange(
            TestFramework(
                currentTest: { Reporter.runningTest }, failCurrentTest: { Reporter.bridge?.failRunningTest($0) }))
        for bridge in Reporter.linked.value { bridge.start() }
        Config.interceptAllSessions()
    }()

    /// The loader calls this. Each scope does too, which also keeps the linker from dropping this file from a static
    /// archive.
    package static func run() { once }
}

// The loader runs each function in this section when it loads the program or the test bundle.
#if compiler(>=6.3) && canImport(Darwin)
@used @section("__DATA,__mod_init_func,mod_init_funcs")
#elseif compiler(>=6.3)
@used @section(".init_array")
#elseif canImport(Darwin)
@_used @_section("__DATA,__mod_init_func,mod_init_funcs")
#else
@_used @_section(".init_array")
#endif
private let runAtLoad: @convention(c) () -> Void = { TestStartup.run() }
