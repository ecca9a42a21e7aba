import SeedbedHost
import TestSupport
import Testing

struct CompatibilityTests {
    private func path(_ name: String) -> String { folder(of: folder(of: #filePath)) + "/Compatibility/" + name }

    private func engine(from name: String) throws -> Engine {
        let data = try readFile(at: path(name))
        switch fileName(of: name) {
        case "environment.json":
            let variables = try JSONDecoder().decode([String: String].self, from: data)
            return Seeds(arguments: [], environment: variables).engine
        case "arguments.txt":
            return Seeds(arguments: String(lossy: data).trimmed.pieces(" "), environment: [:]).engine
        default:
            return try Engine(Stubs(file: path(name)))
        }
    }

    @Test(arguments: ["stubs.json", "environment.json", "arguments.txt"])
    func releasedStubsAnswerAsTheyDid(name: String) throws {
        let engine = try engine(from: name)
        #expect(engine.answer(api + "/posts?page=2") == #"200 [{"id":1.10,"title":"é {{x}}"}]"#)
        #expect(["{\"a\":1}", "7"].map { engine.answer(api + "/search?filter=" + $0) } == ["200 found", "miss"])
        #expect((0..<2).map { _ in engine.answer("POST \(api)/posts", body: #"{"title":1}"#) } == ["500", "201"])
        #expect(engine.outcome(api + "/posts/7").sent.body == Data([0, 255]))
        #expect(engine.answer(api + "/posts/7") == "miss")
        let login = engine.outcome("POST \(api)/login", body: "name=Ann", headers: ["X-App": "1"]).sent
        #expect(login.headers == [Header("Set-Cookie", "a=1"), Header("Set-Cookie", "b=2")])
        #expect(login.body == Data("Welcome".utf8))
        #expect(engine.answer("POST \(api)/graphql", body: #"{"query":"query Me{a}"}"#) == #"200 {"data":"me"}"#)
        #expect(engine.answer("POST \(api)/graphql", body: #"[{"query":"query Me{a}"}]"#) == #"200 ["batch"]"#)
        #expect(engine.answer(api + "/stream") == "200, then networkConnectionLost ab")
        let slow = engine.outcome(api + "/slow").sent
        #expect(slow.delay == 2)
        #expect(slow.bytesPerSecond == 9)
        #expect(["/hang", "/real", "/other"].map { engine.answer(api + $0) } == ["hang", "network", "miss"])
    }

    @Test(arguments: ["second/stubs.json", "second/environment.json"])
    func theSecondReleasesKeysAnswerAsTheyDid(name: String) throws {
        let engine = try engine(from: name)
        #expect(
            ["/base", "/once", "/once", "/users/7", "/me", "/patched"].map { engine.answer(api + $0) } == [
                "200 included", "200 first", "200 later", #"200 {"id":"7"}"#, "miss", "network, patched",
            ])
        #expect(engine.answer(api + "/me", headers: ["Authorization": "Bearer a"]) == "200 me")
        #expect(engine.answer(api + "/me", headers: ["Authorization": "Bearer a", "X-Old": "1"]) == "miss")
        #expect(["abz", "ab"].map { engine.answer("POST \(api)/like", body: $0) } == ["200 like", "miss"])
        #expect(
            [#"{"a":1,"b":2}"#, #"{"a":1}"#].map { engine.answer("POST \(api)/count", body: $0) } == [
                "200 two", "miss",
            ])
        let socket = try #require(engine.match(StubRequest(method: "GET", url: api + "/chat").asSocket)?.stub)
        let written = try SeedEncoder.fileText(for: [socket]) { SeedEncoder.exactBody($1) }
        for part in [#""protocols":"#, "hello", "ping", "AP8=", #""times":1"#, #""reason":"bye""#] {
            #expect(written.contains(part))
        }
    }

    @Test func theSecondReleasesRecordingReplaysAsItDid() throws {
        let (engine, origin) = (try engine(from: "second/recording.json"), "http://127.0.0.1:37225")
        #expect(engine.stubs.count == 4)
        #expect(engine.answer(origin + "/feed?api_key=other") == #"200 {"n":1,"access_token":"REDACTED"}"#)
        #expect(engine.answer(origin + "/logo") == "200 \0\u{FFFD}")
        #expect(
            [#"{"id":1}"#, #"{"id":1,"a":2}"#].map { engine.answer("POST \(origin)/notes", body: $0) } == [
                "200 stored", "miss",
            ])
        #expect(
            [1, 2].map {
                engine.match(StubRequest(method: "PUT", url: origin + "/avatar", body: Data([0, 255, $0]))) != nil
            } == [true, false])
    }

    @Test func theSecondReleasesArchiveReplaysAsItDid() throws {
        let (engine, origin) = (try engine(from: "second/traffic.har"), "http://127.0.0.1:49529")
        #expect(["/base", "/users/7"].map { engine.answer(origin + $0) } == ["200 included", #"200 {"id":"7"}"#])
    }

    @Test(arguments: [("second/journal.jsonl", "like"), ("second/traffic.har", #"{"id":"7"}"#)])
    func theSecondReleasesTrafficOpensWhole(name: String, secondBody: String) throws {
        let traffic = try TrafficFile(path: path(name))
        let entries = traffic.objects.map(\.entry)
        #expect(traffic.warnings == [])
        #expect(entries.map { String(lossy: $0.responseBody) } == ["included", secondBody, ""])
        #expect(entries.first?.stub == "GET /base (base.json:1)")
        #expect(entries.map { $0.explanation?.hasPrefix("No stub matches") } == [nil, nil, true])
        #expect(entries.allSatisfy { !$0.reachedNetwork && $0.start != .distantPast && $0.duration != nil })
    }

    @Test(arguments: ["third/stubs.json", "third/environment.json"])
    func theThirdReleasesKeysAnswerAsTheyDid(name: String) throws {
        let engine = try engine(from: name)
        let ann = #"{"id":1,"name":"Ann"}"#
        #expect(
            ["/busy", "/busy", "/time?x=1", "/n/12", "/q?a=xx", "/users/1"].map { engine.answer(api + $0) } == [
                "503", "200 free", "200 2026-01-31T09:41:00Z", "200 number", "200 query", "200 " + ann,
            ])
        #expect(
            ["/posts", "/posts?page=2", "/posts?tag=a", "/posts/9"].map { engine.answer(api + $0) } == [
                #"200 {"data":[{"id":2,"author":\#(ann),"tag":"b"}],"total":2}"#,
                #"200 {"data":[{"id":1,"author":\#(ann),"tag":"a"}],"total":2}"#,
                #"200 {"data":[{"id":1,"author":\#(ann),"tag":"a"}],"total":1}"#, #"404 {"error":"gone"}"#,
            ])
        #expect(engine.answer(api + "/doc", headers: ["Accept": "text/plain"]) == "200 plain")
        #expect(engine.answer("POST \(api)/posts", body: "{}") == #"201 {"id":3,"tag":"new"}"#)
        #expect(engine.answer("DELETE \(api)/posts/1") == #"200 {"deleted":true}"#)
    }

    @Test func theThirdReleasesRecordingAndJournalOpen() throws {
        // It was recorded with an Authorization header, which that release did not ask for again.
        #expect(try engine(from: "third/recording.json").answer("https://api.example.com/me") == #"200 {"name":"Ann"}"#)
        let traffic = try TrafficFile(path: path("third/journal.jsonl"))
        #expect(traffic.warnings == [] && traffic.objects.map(\.entry.status) == [503, 200])
    }

    @Test func aReleasedRecordingReplaysAsItDid() throws {
        let (engine, origin) = (try engine(from: "recording.json"), "http://127.0.0.1:35173")
        #expect(
            (0..<2).map { _ in engine.answer(origin + "/feed?api_key=other") } == [
                #"200 {"n":1,"access_token":"REDACTED"}"#, #"200 {"n":2}"#,
            ])
        #expect(
            [2, 1].map { engine.answer("POST \(origin)/notes", body: "{\"id\":\($0)}") } == ["200 two", "200 one"])
        #expect(
            engine.answer("POST \(origin)/graphql", body: #"[{"query":"query Me{a}"}]"#)
                == #"200 [{"data":"recorded"}]"#)
        #expect(engine.outcome(origin + "/logo").sent.body == Data([0, 255]))
        #expect(engine.outcome(origin + "/wide").sent.body == Data("h\0i\0".utf8))
        // The server sent UTF-8 and called it Latin-1.
        #expect(engine.answer(origin + "/old") == "200 日本")
    }
}
