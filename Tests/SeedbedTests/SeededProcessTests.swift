import SeedbedTesting
import TestSupport

/// Seeds as a person writes them, in a real child process. Every URL is a loopback server's.
@Suite(.serialized)
struct SeededProcessTests {
    let server: RealServer

    init() throws { server = try RealServer() }

    private func run(_ seeds: [String: String], _ targets: [String], arguments: [String] = []) async throws -> AppResult
    {
        let input = targets.map { $0.hasPrefix("/") ? server.origin + $0 : $0 }.joined(separator: "\n")
        let launcher = Launcher.probe(stubs: Stubs(unmatched: .network), arguments: arguments, environment: seeds)
        return try await launcher.allowMisses().run(input: input)
    }

    @Test(arguments: [[], ["--concrete"]])
    func eachFormOfName(arguments: [String]) async throws {
        let origin = server.origin
        let seeds = [
            "\(origin)/literal": "[1]", "POST \(origin)/literal": "[2]", "\(origin)/query?a%3D1&b%3Dx%3Dy": "[3]",
            "http%3A%2F%2F127.0.0.1%3A\(server.port)%2Fencoded%3Fpage%3D2": "[4]",
            "SEEDBED_URL_PUT_20http_3A_2F_2F127_2E0_2E0_2E1_3A\(server.port)_2Fportable": "[5]",
        ]
        let targets = [
            "/literal", "POST \(origin)/literal", "/query?b=x=y&a=1", "/encoded?page=2", "PUT \(origin)/portable",
            "/portable",
        ]
        #expect(
            try await run(seeds, targets, arguments: arguments).output
                == "200 [1]\n200 [2]\n200 [3]\n200 [4]\n200 [5]\n200 real\n")
    }

    @Test func eachFormOfValue() async throws {
        let forms = [
            (#"{"posts": 3}"#, #"200 application/json {"posts": 3}"#),
            (#"404 {"error": "gone"}"#, #"404 application/json {"error": "gone"}"#),
            ("%7B%22posts%22%3A3%7D", #"200 application/json {"posts":3}"#),
            ("500 eyJwb3N0cyI6M30=", #"500 application/json {"posts":3}"#),
            ("eyJwb3N0cyI6M30", #"200 application/json {"posts":3}"#),
            ("data:image/png;base64,UE5H", "200 image/png PNG"),
            ("503 data:text/plain,down", "503 text/plain down"),
        ]
        let seeds = Dictionary(uniqueKeysWithValues: forms.enumerated().map { ("\(server.origin)/\($0)", $1.0) })
        #expect(
            try await run(seeds, forms.indices.map { "/\($0)" }, arguments: ["--type"]).output
                == forms.map { $1 + "\n" }.joined())
        #expect(try await run([server.origin + "/a": "204"], ["/a"]).output == "204\n")
    }

    @Test func awkwardURLsSurviveAShell() async throws {
        let targets = ["/a=b?x=1&y=2", "/a=b?x=2&y=2", "/100%25?q=a%26b", "/p?q=a+b", "/p?q=a%2Bb", "/café?q=日本"]
        let stubs = Stubs(targets.enumerated().map { Stub.get(server.origin + $1).text("it's \"$\($0)\" é") })
        let launcher = Launcher.shell("'\(try Launcher.path(of: "Probe"))' \"$0\"", stubs: stubs)
        let result = try await launcher.run(input: targets.map { server.origin + $0 }.joined(separator: "\n"))
        #expect(result.output == targets.indices.map { "200 it's \"$\($0)\" é\n" }.joined())
    }

    @Test(arguments: [[], ["-UI-TESTING", "NO"], ["--concrete"]])
    func nothingIsSeededWithoutTheFlag(arguments: [String]) async throws {
        let seeds = [RouteName.portable(server.origin + "/a"): "[1]", "SEEDBED_UNMATCHED": "fail", "SEEDBED_TYPO": "1"]
        let result = try await Launcher.command([Launcher.path(of: "Probe")] + arguments, environment: seeds).run(
            input: "mode\n\(server.origin)/a")
        #expect(result.output == "production\n200 real\n")
        #expect(result.errorOutput == "")
    }

    @Test(arguments: [[], ["--concrete"]])
    func aTestHostIsBlockedFromItsFirstRequest(arguments: [String]) async throws {
        server.closeToStrays()
        let result = try await run(
            ["SEEDBED_UNMATCHED": "fail", "XCTestBundlePath": "App.xctest"], ["/start", "mode"], arguments: arguments)
        #expect(result.output.hasPrefix("error -1008: GET \(server.origin)/start failed: it belongs to no scope."))
        #expect(result.output.hasSuffix("\nunitTesting\n"))
        #expect(server.requests.isEmpty)
    }

    @Test func aBrokenSeedNeverReachesTheNetwork() async throws {
        let result = try await run([server.origin + "/a": "oops"], ["/a", "/b"])
        #expect(
            result.output.hasPrefix(
                "error -1008: GET \(server.origin)/a failed: Broken seed \(server.origin)/a: the body is not JSON"))
        #expect(result.errorOutput.hasPrefix("Seedbed: GET "))
        #expect(server.requests.map(\.target) == ["/b"])
    }

    @Test func aMisspelledNameFailsEveryRequest() async throws {
        #expect(try await run(["SEEDBED_LOGG": "1"], ["/a"]).output.hasSuffix("did you mean SEEDBED_LOG?\n"))
        #expect(server.requests.isEmpty)
    }

    @Test func aNameThatEnvCutsGetsTheHint() async throws {
        let words = ["env", "\(server.origin)/a?page=2=[1]", try Launcher.path(of: "Probe"), "UI-TESTING"]
        #expect(
            try await Launcher.command(words).run(input: server.origin + "/a?page=2").output.hasSuffix(
                "of the query as %3D\n"))
        #expect(server.requests.isEmpty)
    }

    @Test func theLogHasALineForEachRequest() async throws {
        let result = try await run(["SEEDBED_LOG": "1", "/a?*": "404"], ["/a?token=S3CRET", "/b"])
        #expect(
            result.errorOutput == """
                Seedbed: GET \(server.origin)/a?token=••• -> 404, /a?* (variable /a?*)
                Seedbed: GET \(server.origin)/b -> network, no stub

                """)
    }

    @Test func stubFilesArriveByVariableOrArgument() async throws {
        let text = #"{"stubs": [{"request": "/a", "responses": [{"status": 500}, {"text": "ok"}]}]}"#
        let scratch = try Scratch()
        let path = try scratch.write("stubs.json", text)
        for (name, value) in [
            ("SEEDBED_FILE", path), ("SEEDBED_STUBS", text), ("SEEDBED_STUBS", Data(text.utf8).base64EncodedString()),
        ] {
            #expect(try await run([name: value], ["/a", "/a"]).output == "500\n200 ok\n")
            #expect(try await run([:], ["/a", "/a"], arguments: ["-" + name, value]).output == "500\n200 ok\n")
        }
        withExtendedLifetime(scratch) {}
    }

    @Test(arguments: [[], ["--concrete"]])
    func aStubbedCookieDoesNotOutliveItsProcess(arguments: [String]) async throws {
        let home = try Scratch()
        let stubs = Stubs(unmatched: .fail) {
            Stub.get("/login").header("Set-Cookie", "id=S3CRET; Expires=Wed, 21 Oct 2099 07:28:00 GMT")
            Stub.get("/me").status(401)
            Stub.get("/me").matching(header: "Cookie", "id=S3CRET")
        }
        let environment = ["HOME": home.path, "XDG_DATA_HOME": home.path, "CFFIXED_USER_HOME": home.path]
        let launcher = Launcher.probe(stubs: stubs, arguments: arguments, environment: environment)
        let input = ["/me", "/login", "/me"].map { server.origin + $0 }.joined(separator: "\n")
        for _ in 0..<2 { #expect(try await launcher.run(input: input).output == "401\n200\n200\n") }
        #expect(try home.files.allSatisfy { try !home.read($0).contains("S3CRET") })
    }
}
