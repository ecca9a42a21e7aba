import SeedbedTesting
import TestSupport

struct RecordingFileTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func atOnce(_ count: Int, _ write: @escaping @Sendable (Int) throws -> Void) async throws {
        try await withThrowingTaskGroup(of: Void.self) { group in
            for number in 0..<count { group.addTask { try await onThread { try write(number) } } }
            try await group.waitForAll()
        }
    }

    @Test func writersThatAppendAtOnceLoseNothing() async throws {
        let calls = (0..<12).map { Call("GET /\($0)", "a\($0)") }
        try await atOnce(12) { [scratch] in try scratch.imported([calls[$0]], ifExists: .append) }
        #expect(try await scratch.replay(calls) == calls.map(\.outcome))
    }

    @Test func writersThatReplaceAtOnceLeaveAWholeFile() async throws {
        let calls = (0..<20).map { Call("GET /\($0)", "\u{1}\($0)") }
        try await atOnce(6) { [scratch] _ in try scratch.imported(calls) }
        #expect(try await scratch.replay(calls) == calls.map(\.outcome))
    }

    @Test func anAddedSecretGetsAPlaceholderOfItsOwn() async throws {
        let calls = ["a", "b"].map { Call("GET /\($0)", #"{"token":"\#($0)1"}"#) }
        for call in calls { try scratch.imported([call], ifExists: .append) }
        #expect(try await scratch.replay(calls) == [#"200 {"token":"REDACTED"}"#, #"200 {"token":"REDACTED0001"}"#])
    }

    @Test func anAddedRequestOfAKnownKindKeepsItsOwnAnswer() async throws {
        let calls = (1...2).map { Call("GET /shops/\($0)b9d6c1e-5f3a-4c7e-9a21-7d4e8f6b2c10", "[\($0)]") }
        let counts = try (calls + calls).map { try scratch.imported([$0], ifExists: .append).stubCount }
        #expect(counts == [1, 1, 0, 0])
        #expect(try await scratch.replay(calls) == calls.map(\.outcome))
    }

    @Test func aSecretOfASkippedEntryGoesToo() throws {
        try scratch.imported([Call("GET /a?token=u7Kd93mQx2Lb", status: 0), Call("GET /b", #"["u7Kd93mQx2Lb"]"#)])
        #expect(try !scratch.everythingWritten.contains("u7Kd93mQx2Lb"))
    }

    @Test func aJWTOrAPrivateKeyInAStubIsNamedAndAPlaceholderIsNot() throws {
        let stubs: Stubs = [
            .get("/a", line: 1).json(["t": madeUpJWT()]), .get("/b", line: 2).json([madeUpKey("bm90IGEgcmVhbCBrZXks")]),
            .get("/c", line: 3).matching(header: "Authorization", "Bearer \(madeUpJWT())"),
            .get("/d").text(madeUpJWT(signature: "REDACTED") + " " + madeUpKey("REDACTED")),
        ]
        #expect(
            SecretWarnings.warnings(for: stubs).map { $0.components(separatedBy: ". ")[0] } == [
                "GET /a (RecordingFileTests.swift:1) holds a JWT",
                "GET /b (RecordingFileTests.swift:2) holds a private key",
                "GET /c (RecordingFileTests.swift:3) holds a JWT",
            ])
    }
}
