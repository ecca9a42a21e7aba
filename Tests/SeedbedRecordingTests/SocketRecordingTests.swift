import SeedbedTesting
import TestSupport

struct SocketRecordingTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    /// Receives the greeting, and then one reply to each message.
    private func talk(_ messages: [String], session: any URLSessionProtocol = Config.urlSession) async throws
        -> [String]
    {
        let task = session.webSocketTask(
            with: try #require(URL(string: "wss://127.0.0.1:9/live?token=t\(messages.count)")))
        task.resume()
        defer { task.cancel(with: .normalClosure, reason: nil) }
        var received: [String] = []
        for message in [nil] + messages {
            if let message { try await task.send(.string(message)) }
            switch try await task.receive() {
            case .string(let text): received.append(text)
            case .data(let data): received.append("\(Array(data))")
            @unknown default: break
            }
        }
        return received
    }

    @Test(arguments: ["in.har", "stubs.json"])
    func anArchivesSocketReplays(file: String) async throws {
        let frames = [
            ("receive", "hello"), ("send", #"{"op":"auth","token":"a1"}"#), ("receive", "welcome"), ("send", "ping"),
            ("receive", "pong 1"), ("send", "ping"), ("receive", "AAE="),
        ].enumerated().map { index, frame in
            JSON.fields([
                "type": .string(frame.0), "time": .integer(index), "opcode": .integer(index == 6 ? 2 : 1),
                "data": .string(frame.1),
            ])
        }
        let entry = [
            JSON.Member("request", .fields(["url": .string("https://127.0.0.1:9/live?token=u7Kd93mQx2Lb")])),
            JSON.Member("response", .fields(["status": .integer(101)])),
        ]
        let path = try scratch.archive([.object(entry + [JSON.Member("_webSocketMessages", .array(frames))])])
        let recording = try RecordingFile(scratch["stubs.json"], ifExists: .fail).save(
            har: path, hosts: [], redaction: Redaction())
        #expect(recording.redacted == ["JSON key token", "query item token"])

        let received = try await withStubs(Stubs(file: scratch[file])) { _ in
            try await talk(["ping", #"{"token":"b2","op":"auth"}"#, "ping", "ping"])
        }
        #expect(received == ["hello", "pong 1", "welcome", "[0, 1]", "[0, 1]"])
    }

    @Test func aSocketThroughConfigIsRecordedAndExported() async throws {
        let remote: Stubs = [.socket("wss://127.0.0.1:9/live?*").send(#"{"token":"a1"}"#).on("ping", send: "pong")]
        try await RemoteSession.with(remote) { real in
            try await withStubs(Stubs(unmatched: .network)) { network in
                let received = try await talk(["ping"], session: Config.urlSession(fallback: real))
                #expect(received == [#"{"token":"a1"}"#, "pong"])
                try network.saveRecording(to: scratch["stubs.json"])
                try network.exportHAR(to: scratch["out.har"])
            }
        }
        for name in ["stubs.json", "out.har"] {
            let received = try await withStubs(Stubs(file: scratch[name])) { _ in try await talk(["ping", "ping"]) }
            #expect(received == [#"{"token":"REDACTED"}"#, "pong", "pong"])
        }
    }
}
