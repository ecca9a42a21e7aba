import SeedbedHost
import TestSupport
import Testing

struct SeedTests {
    private func engine(_ environment: [String: String], arguments: [String] = []) -> Engine {
        Seeds(arguments: arguments, environment: environment).engine
    }

    @Test(arguments: [
        (["UI-TESTING"], true), (["-UI-TESTING"], true), (["-UI-TESTING", "YES"], true), (["-UI-TESTING", "-x"], true),
        (["-UI-TESTING", "NO"], false), (["-UI-TESTING", "false"], false), (["-UI-TESTING", "0"], false),
        (["UI-TESTING", "0"], true), (["ui-testing"], false), ([], false),
        (["UI-TESTING", "true"], true), (["UI-TESTING", "false"], false),
    ])
    func theFlag(arguments: [String], isOn: Bool) { #expect(Setting.hasFlag(in: arguments) == isOn) }

    @Test(arguments: [
        ("1234", "200 1234"), ("200 404", "200 404"), ("true", "200 true"), ("{broken", "200 {broken"),
        ("%22a+b%22", "200 \"a+b\""), ("Ij4-Pj8_PyI", "200 \">>>???\""), ("Ij4+Pj8/PyI=", "200 \">>>???\""),
        ("data:,a%20b", "200 a b"), ("404", "404"), ("200  [ 1 ] ", "200  [ 1 ]"),
    ])
    func values(value: String, answer: String) { #expect(engine([api + "/p": value]).answer(api + "/p") == answer) }

    @Test(arguments: [
        ("", "the value is empty, as after a failed $(cat …); for no body, give a status alone"),
        ("500 ", "the body is empty"), ("199 {}", "the status 199 is not from 200 to 599"),
        ("600", "the status 600 is not"),
        (
            "hello",
            "the body is not JSON as typed, percent-encoded or in base64; for other text, write data:text/plain,…"
        ),
        ("data:text/plain", "the data URL has no comma"), ("data:a/b;base64,!", "what follows the comma is not base64"),
        ("data:a/b%0AX:1,x", "the header Content-Type holds a line break"),
        ("seedbed:2 []", "update Seedbed in the app"),
        ("seedbed-parts:1 0 2", "its part SEEDBED_PART_0 is missing"), ("seedbed:1 [", "the text ends here"),
    ])
    func aBadValueFailsOnlyItsRoute(value: String, cause: String) {
        let engine = engine([api + "/bad": value, api + "/good": "204", "/**": "500"])
        #expect(engine.answer(api + "/bad").hasPrefix("GET \(api)/bad failed: Broken seed \(api)/bad: "))
        #expect(engine.answer(api + "/bad").contains(cause))
        #expect(engine.answer(api + "/good") == "204")
    }

    @Test(arguments: [
        ("SEEDBED_UNMATCHED", "never"), ("SEEDBED_FILE", "/absent.json"), ("SEEDBED_FILE", ""), ("SEEDBED_STUBS", "{"),
        ("SEEDBED_LOG", "loud"), ("SEEDBED_LIVE", "x"), ("SEEDBED_URL_https_3", "200"), ("https://a.test/{", "200"),
        ("http:/a.test/p", "200"), ("GET,POST https://a.test/p", "200"), ("\"https://a.test/p\"", "200"),
    ])
    func aBadSettingFailsEveryRequest(name: String, value: String) {
        let seeds = Seeds(arguments: [], environment: [name: value, api + "/good": "204"])
        for path in ["/good", "/other"] {
            #expect(seeds.engine.answer(api + path).contains("failed: Broken seed \(name): "))
        }
        #expect(seeds.warnings.count == 1)
    }

    @Test(arguments: [api + "/p?page", "https%3A%2F%2Fapi.example.com%2Fp%3Fpage"], [#"2={"a":1}"#, "2=", "2=404"])
    func aNameCutAtItsEqualsSignFailsThatPath(name: String, value: String) {
        let engine = engine([name: value])
        #expect(
            engine.answer(api + "/p?page=2").hasSuffix(
                #"a name ends at its first "=", so write each "=" of the query as %3D"#))
        #expect(engine.answer(api + "/q") == "network")
    }

    @Test func twoVariablesForOneRouteMustAgree() {
        let names = [api + "/p", "HTTPS://api.example.com:443/p"]
        #expect(engine([names[0]: "[1]", names[1]: "WzFd"]).answer(api + "/p") == "200 [1]")
        #expect(
            engine([names[0]: "[1]", names[1]: "[2]"]).answer(api + "/p")
                == "GET \(api)/p failed: Broken seed \(names[1]) and \(names[0]): they give one route different values; remove one"
        )
    }

    @Test func aBrokenSeedsCredentialIsMasked() {
        let answer = engine([RouteName.portable(api + "/p?token=S3CRET"): ""]).answer(api + "/p?token=S3CRET")
        #expect(answer.contains("Broken seed \(api)/p?token=•••"))
        #expect(!answer.contains("S3CRET"))
    }

    @Test func aSettingNeedsNoDash() {
        let arguments = ["UI-TESTING", "true", "SEEDBED_LOG", "true", "SEEDBED_STUBS", #"{"stubs": []}"#]
        let seeds = Seeds(arguments: arguments, environment: [:])
        #expect(seeds.logs)
        #expect(seeds.engine.answer(api + "/p") == "miss")
        #expect(Setting.reseeded(arguments: arguments) == ["UI-TESTING", "true", "SEEDBED_LOG", "true"])
    }

    @Test func sourcesComeInOrderAndArgumentsWin() throws {
        func file(_ text: String, _ paths: [String]) -> String {
            #"{"unmatched":"fail","stubs":[\#(paths.map { #"{"request":"\#($0)","response":{"text":"\#(text)"}}"# }.joined(separator: ","))]}"#
        }
        let scratch = try Scratch()
        var environment = [
            "SEEDBED_FILE": try scratch.write("s.json", file("file", ["/a", "/b", "/c"])),
            "SEEDBED_STUBS": file("stubs", ["/b", "/c"]),
            "/c": "data:,variable",
        ]
        #expect(
            ["/a", "/b", "/c", "/d"].map { engine(environment).answer(api + $0) } == [
                "200 file", "200 stubs", "200 variable", "miss",
            ])
        environment["SEEDBED_UNMATCHED"] = "network"
        #expect(engine(environment).answer(api + "/d") == "network")
        let arguments = [
            "-SEEDBED_UNMATCHED", "fail", "-SEEDBED_STUBS", Data(file("argument", ["/b"]).utf8).base64EncodedString(),
        ]
        #expect(
            ["/b", "/d"].map { engine(environment, arguments: arguments).answer(api + $0) } == ["200 argument", "miss"])
    }

    @Test(arguments: 0..<20 as Range<UInt64>)
    func anyRouteAndAnyBytesSurviveTheEnvironment(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let pieces = [
            "a", "Z", "0", "=", "&", "%", "%3D", "%2F", "+", " ", "é", "e\u{301}", "日本", "🌱", "_", "_20", "'", "\"",
            "\\", "$", "*", "{", ";",
        ]
        for _ in 0..<25 {
            let url =
                "\(api)/\(random.text(of: pieces + ["/"], count: 0...8))x?\(random.text(of: pieces, count: 0...8))x"
            let method = random.pick(["GET", "POST", "M-SEARCH"])
            let body = random.pick([
                random.bytes(random.number(0...300)),
                Data(random.text(of: pieces + ["[", "]", "1", "\n"], count: 0...9).utf8),
            ])
            let stub = Stub.route("\(method) \(URLPattern.literal(url))").status(random.number(200...599)).data(
                body, contentType: "a/b")
            let variables = try SeedEncoder.variables(for: [stub])
            #expect(variables.keys.joined().utf8.allSatisfy { $0.isAlphanumeric || $0 == ASCII.underscore })
            #expect(variables.values.joined().utf8.allSatisfy { (ASCII.space..<ASCII.delete).contains($0) })
            let plain = [
                percentEncoded(stub.pattern.route):
                    "\(stub.response.reply.status) data:a/b;base64,\(body.base64EncodedString())"
            ]
            for environment in [variables, plain] {
                let reply = engine(environment).outcome("\(method) \(url)").sent
                #expect(reply.status == stub.response.reply.status, "\(url)")
                #expect(reply.body == body, "\(url)")
                #expect(reply.contentType == "a/b", "\(url)")
            }
        }
    }

    @Test func allThatAStubSaysSurvivesAndSoDoesTheOrder() throws {
        let stubs: Stubs = [
            .get("/z/*").status(201), .get("/*/z").status(202), .get("/a/*").status(203), .get("/*/a").status(204),
            .get("/b/*").status(205),
            .post("/p").matching(header: "H", "1").matching(json: ["n": 1]).header("A", "1").header("A", "2").json([
                "é": 1.5
            ]).delay(.seconds(2))
                .setting("s").then(
                    .status(200).event("x\ny", name: "n", after: .milliseconds(5)).error(.networkConnectionLost)),
            .get("/big").when("s").data(Data(repeating: 0xFF, count: 400_000)).bytesPerSecond(7),
        ]
        let (direct, seeded) = (try Engine(stubs), engine(try SeedEncoder.variables(for: stubs)))
        for route in ["\(api)/z/z", "\(api)/a/a", "\(api)/b/a", "POST \(api)/p", "POST \(api)/p", "\(api)/big"] {
            let (one, other) = (
                direct.outcome(route, body: #"{"n":1}"#, headers: ["H": "1"]),
                seeded.outcome(route, body: #"{"n":1}"#, headers: ["H": "1"])
            )
            #expect(one.explanation == nil)
            #expect(one.summary == other.summary)
            #expect(one.sent.body == other.sent.body)
            #expect(one.sent.sentHeaders(method: "GET") == other.sent.sentHeaders(method: "GET"))
            #expect(one.sent.chunks == other.sent.chunks)
            #expect(one.sent.delay == other.sent.delay)
            #expect(one.sent.bytesPerSecond == other.sent.bytesPerSecond)
        }
    }

    /// What an app was once launched with must be read by every later release.
    @Test func formatOneStaysReadable() {
        let environment = [
            "SEEDBED_URL_GET_20_2Fa": "seedbed-parts:1 0 2",
            "SEEDBED_PART_0": #"seedbed:1 [{"order":0,"response":{"sta"#,
            "SEEDBED_PART_1": #"tus":201,"text":"hi"},"source":"T.swift:3"}]"#,
        ]
        #expect(engine(environment).outcome(api + "/a").summary == "201, GET /a (T.swift:3)")
    }

    @Test func aClosureCannotTravel() {
        let message = thrown { try SeedEncoder.variables(for: [.get("/a").respond { _ in .status(200) }]) }
        #expect(
            message.hasSuffix(
                "has a closure, a gate or a stream, which cannot travel to another process. Launch with live instead."))
    }
}
