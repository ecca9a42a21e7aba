import SeedbedTesting
import TestSupport

/// `withEachFailure` passes only if each request has really failed.
struct UnmetFailureTests {
    private let stubs: Stubs = [.get("/posts"), .get("/me")]

    @discardableResult
    private func fetch(_ path: String) async -> String { await Config.urlSession.fetch("http://127.0.0.1:9" + path) }

    @Test func aRequestThatNeverFailedFailsTheTest() async throws {
        let told = try await CaughtFailures.of {
            try await withEachFailure(stubs, failures: [.cut, .offline]) { _, failure in
                if failure == nil { await fetch("/me") }
                await fetch("/posts")
            }
        }
        #expect(told.map(\.isWarning) == [false])
        #expect(
            told.first?.message
                == "GET /me never failed, as the app asked for it only in the first run. Start each run with a fresh "
                + "app and empty caches, or leave the request out with except:.")
    }

    @Test func oneRunThatMissesItsFailureIsNotJudged() async throws {
        let told = try await CaughtFailures.of {
            try await withEachFailure(stubs, failures: [.cut, .offline]) { _, failure in
                if failure?.kind != .cut { await fetch("/posts") }
            }
        }
        #expect(told.map(\.isWarning) == [true])
        #expect(told.first?.message.hasPrefix("cut GET /posts is not judged: the failure was never met") == true)
    }

    @Test(arguments: ["timeout GET /psots", "timeout GTE /posts", "timeout GET /posts Gone.swift:1#1"])
    func aMistypedVariableFailsTheTest(name: String) async throws {
        let told = try await CaughtFailures.of {
            try await TrialName.$given.withValue(name) {
                try await withEachFailure(stubs) { _, _ in await fetch("/posts") }
            }
        }
        #expect(told.map(\.isWarning) == [false])
        #expect(
            told.first?.message
                == "SEEDBED_FAILURE=\"\(name)\" names no request of this run, so nothing failed. The app asked for "
                + "GET /posts.")
    }

    @Test(arguments: [false, true]) func aRequestThatARuleOfTheBodyAnswersFailsToo(isNested: Bool) async throws {
        var seen: [String] = []
        try await withEachFailure(stubs, failures: [.serverError, .cut]) { network, _ in
            let rule = Stubs { Rule.get("/flags").text("on") }
            if !isNested { try network.stub(rule) }
            try await withStubs(isNested ? rule : Stubs()) { _ in seen.append(await fetch("/flags")) }
        }
        #expect(seen == ["200 on", "500", "networkConnectionLost"])
    }
}
