// Tests that must fail. Each condition builds a program that mentions one entry point, and so links no more than that.
#if TRAIT || CLOSURE || EACH
import SeedbedTesting
#else
import SeedbedXCTest
#endif

/// Nothing listens here, and only a stub can answer.
let origin = "http://127.0.0.1:9"
/// A session that is made before any call of Seedbed's.
let early = URLSession(configuration: .ephemeral)

/// Makes a request that misses, and a verification that fails.
func misbehave(_ network: StubNetwork) async throws {
    // A format must be linked without being mentioned.
    _ = try Stubs(file: "../../Samples/Feed/openapi.yaml")
    print("read a spec")
    _ = try? await early.data(from: URL(string: origin + "/missed")!)
    do {
        try network.verify(.get("/absent"))
    } catch {
        print("verify threw \(type(of: error))")
    }
}

#if TRAIT
@Test(.stubs()) func fails() async throws { try await misbehave(try StubNetwork.current) }
#elseif CLOSURE
@Test func fails() async throws { try await withStubs { try await misbehave($0) } }
#elseif EACH
@Test func fails() async throws {
    try await withEachFailure([.get("/a")], failures: [.offline]) { _, _ in
        #expect((try? await URLSession.shared.data(from: URL(string: origin + "/a")!)) != nil)
    }
}
#else
final class App: LaunchTarget {
    var launchArguments: [String] = []
    var launchEnvironment: [String: String] = [:]
}

final class Failing: XCTestCase {
    func testFails() async throws { try await misbehave(try useStubs()) }

    @MainActor
    func testNeverAttaches() async throws { try serveLive(to: App()) }
}
#endif

@main
enum Main {
    static func main() async {
        _ = early
        #if TRAIT || CLOSURE || EACH
        await __swiftPMEntryPoint() as Never
        #else
        let tests: [(String, (Failing) -> () throws -> Void)] = [
            ("live", asyncTest(Failing.testNeverAttaches)), ("scope", asyncTest(Failing.testFails)),
        ]
        await XCTMain([testCase(tests)]) as Never
        #endif
    }
}
