import SeedbedTesting
import TestSupport

extension Scratch {
    /// Records what `traffic` sends through a session of its own.
    @discardableResult
    func record(
        to name: String = "stubs.json", ifExists: Recording.IfExists = .fail, redaction: Redaction = Redaction(),
        _ traffic: (any URLSessionProtocol) async throws -> Void
    ) async throws -> Recording {
        try await withStubs(Stubs(unmatched: .network)) { network in
            try await traffic(ClientDoor.direct.session())
            return try network.saveRecording(to: self[name], ifExists: ifExists, redaction: redaction)
        }
    }
}

@Suite(.serialized)
struct RecordingTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    @Test func theSampleReplaysWithoutItsServerAndDriftIsNoticed() async throws {
        let posts = Locked<[String]>([])
        let identifier = Locked("1")
        let server = try RealServer { request, socket in
            if request.target == "/login" { return socket.respond(json: #"{"token":"t0ken-of-demo"}"#) }
            if request.method == "POST" { posts.withLock { $0.append(#"{"id":ID,"title":"Hello"}"#) } }
            socket.respond(
                json: "[\(posts.value.joined(separator: ","))]".replacingOccurrences(of: "ID", with: identifier.value))
        }
        var feed = Launcher(product: "feed", environment: ["FEED_API": server.origin]).patient
        feed.stubs = Stubs(unmatched: .network)
        let lines = ["login demo", "post Hello", "refresh"]
        let recorded = try await feed.live { app, network in
            for line in lines { try await app.type(line) }
            let result = try await app.finish()
            try network.saveRecording(to: scratch["feed.json"])
            return result.output
        }
        #expect(recorded == "Loading…\nNo posts yet.\nLogged in as demo.\nPosted.\nLoading…\n#1 Hello\n")
        feed.stubs = try Stubs(file: scratch["feed.json"])
        var check = DriftCheck(feed.stubs, headers: ["Authorization": "Bearer t0ken-of-demo"])
        check.timeout = patience
        try await check.verify()
        identifier.exchange(#""1""#)
        #expect(
            try await check.run().findings.flatMap(\.differences) == [
                "$[*].id: number in the stub, string on the server"
            ])

        server.stop()
        #expect(try await feed.run(input: lines.joined(separator: "\n")).output == recorded)
    }

    @Test func aRecordingIsReadableAndTheSameEveryTime() async throws {
        let count = Locked(0)
        let server = try RealServer { request, socket in
            let noise = ["Date: \(Date())", "X-Request-Id: \(UUID())", "Age: \(Int.random(in: 0...99))"]
            switch request.target {
            case "/old": socket.respond(status: 301, headers: ["Location: /new"] + noise)
            case "/new":
                socket.respond(json: #"{"n":\#(count.increment() % 2),"price":1.10}"#, headers: noise)
            default: socket.respond(Data([0, 1, 2]), headers: ["Content-Type: image/png"] + noise)
            }
        }
        for (name, paths) in [
            ("a", ["/old", "/new", "/..%2F..%2Flogo.png"]), ("b", ["/..%2F..%2Flogo.png", "/old", "/new"]),
        ] {
            try FileManager.default.createDirectory(atPath: scratch[name], withIntermediateDirectories: false)
            try await scratch.record(to: name + "/s.json") {
                for path in paths { _ = await $0.fetch(server.origin + path) }
            }
        }
        let body = "s.bodies/body-d949aa186c0c4928.png"
        #expect(scratch.files == ["a/" + body, "a/s.json", "b/" + body, "b/s.json"])
        let texts = [try scratch.read("a/s.json"), try scratch.read("b/s.json")]
        #expect(texts[0] == texts[1])
        #expect(
            texts[0].hasSuffix(
                """
                    {
                      "request": "GET \(server.origin)/old",
                      "response": {
                        "status": 301,
                        "headers": {
                          "Location": "/new"
                        }
                      }
                    }
                  ]
                }

                """))
        let answers = try await withStubs(Stubs(file: scratch["a/s.json"])) { _ in
            await [Config.urlSession.fetch(server.origin + "/old"), Config.urlSession.fetch(server.origin + "/new")]
        }
        #expect(answers == [#"200 {"n":1,"price":1.10}"#, #"200 {"n":0,"price":1.10}"#])
    }

    @Test func requestsThatDifferInTheirBodiesReplayInAnyOrder() async throws {
        let server = try RealServer { request, socket in socket.respond("for \(request.body.count)") }
        let bodies = [
            #"{"a":1}"#, #"{"a":1,"b":2}"#, "x=1", "x=22", #"{"query":"query Feed{a}"}"#,
            #"{"query":"query Me{b}","variables":{"id":1}}"#,
            #"{"query":"query Me{b}","variables":{"id":22}}"#, #"{"query":"query Q{a}"}"#,
            #"{"query":"query Q{a b c}"}"#,
            #"{"query":"query cats","page":1}"#, #"{"query":"query cats","page":22}"#,
        ]
        try await scratch.record { for body in bodies { _ = await $0.fetch("POST \(server.origin)/a", body: body) } }
        server.stop()
        try await withStubs(Stubs(file: scratch["stubs.json"])) { _ in
            for body in bodies.reversed() {
                #expect(await Config.urlSession.fetch("POST \(server.origin)/a", body: body) == "200 for \(body.count)")
            }
        }
    }

    @Test func anExistingFileIsKeptReplacedOrAddedTo() async throws {
        let server = try RealServer()
        let own = "// Mine\n{\"stubs\": [\n  {\"request\": \"/a\", \"response\": {\"text\": \"mine\"}}, // Kept\n]}\n"
        try scratch.write("stubs.json", own)
        let traffic: (any URLSessionProtocol) async -> Void = {
            for path in ["/a", "/b"] { _ = await $0.fetch(server.origin + path) }
        }
        #expect(await thrown { try await scratch.record(traffic) }.contains("exists. Replace it with --force"))
        #expect(try scratch.read("stubs.json") == own)

        #expect(try await scratch.record(ifExists: .append, traffic).stubCount == 1)
        let again = try await scratch.record(ifExists: .append, traffic)
        #expect(again.stubCount == 0)
        #expect(again.warnings == ["Left out 2 requests that the file already answers."])
        let text = try scratch.read("stubs.json")
        #expect(text.hasPrefix("// Mine\n"))
        #expect(text.hasSuffix(", // Kept\n]}\n"))
        #expect(
            try Stubs(file: scratch["stubs.json"]).all.map { String(lossy: $0.response.reply.body) } == [
                "mine", "real",
            ])

        #expect(try await scratch.record(ifExists: .replace, traffic).stubCount == 2)
        #expect(scratch.files == ["stubs.json"])
    }

    @Test func withNothingToReplayTheOldFileStays() async throws {
        let (socket, port) = try RawSocket.bound(listening: false)
        try scratch.write("stubs.json", "old")
        #expect(
            await thrown { try await scratch.record(ifExists: .replace) { _ in } }.hasPrefix("Nothing was recorded"))
        let message = await thrown {
            try await scratch.record(ifExists: .replace) { _ = await $0.fetch("http://127.0.0.1:\(port)/a") }
        }
        #expect(
            message.hasPrefix(
                "GET http://127.0.0.1:\(port)/a is left out: it got no whole answer (cannotConnectToHost)."))
        #expect(try scratch.read("stubs.json") == "old")
        withExtendedLifetime(socket) {}
    }
}
