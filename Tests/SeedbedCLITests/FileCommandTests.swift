import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct FileCommandTests {
    let space: Workspace

    init() throws { space = try Workspace() }

    @Test func seedsSurviveAShellsEval() async throws {
        let (env, probe) = ("'\(space.seedctl)' env '\(space.file)'", "'\(space.probe)'")
        let scripts = [
            "eval \"$(\(env))\"; exec \(probe) UI-TESTING", "eval \"exec \(probe) $(\(env) --format arguments)\"",
        ]
        for script in scripts {
            #expect(try await Launcher.shell(script).run(input: space.server.origin + "/a").output == Workspace.answer)
        }
        let json = try await space.command("env", space.file, "--format", "json").run().output
        let variables = try JSONDecoder().decode([String: String].self, from: Data(json.utf8))
        #expect(
            try await Launcher.probe(environment: variables).run(input: space.server.origin + "/a").output
                == Workspace.answer)
        let simctl = try await space.command(
            "env", space.file, "--format", "simctl", environment: ["SIMCTL_CHILD_SEEDBED_URL_old": "1"]
        ).run()
        #expect(simctl.output.hasPrefix("unset SIMCTL_CHILD_SEEDBED_URL_old\n"))
        #expect(
            simctl.output.contains(
                "\nexport SIMCTL_CHILD_SEEDBED_URL_GET_20_2Fa='seedbed:1 "))
    }

    @Test func checkGoesThroughEveryFile() async throws {
        let bad = try space.scratch.write("bad.json", "{\"stub\": []}")
        let dead = try space.scratch.write(
            "dead.json",
            "{\"stubs\": [{\"request\": \"/a\", \"response\": {}},\n{\"request\": \"/a\", \"response\": {}}]}")
        let result = try await space.command("check", bad, dead, space.file).run()
        #expect(result.status == 1)
        #expect(result.output == "\(dead): 2 stubs, 1 warning\n\(space.file): 1 stub, ok\n")
        #expect(
            result.errorOutput == """
                seedctl: error: \(bad):1:2: stub: unknown key "stub"; did you mean "stubs"?
                seedctl: warning: /a (dead.json:1) can never answer: /a (dead.json:2) takes all its requests

                """)
        #expect(try await space.command("check", dead).run().status == 0)
    }

    @Test func explainNamesTheStubOrTheDifference() async throws {
        let hit = try await space.command("explain", space.file, "https://a.test/a").run()
        #expect(
            hit.status == 0
                && hit.output == "GET https://a.test/a is answered by GET /a (stubs.json:1)\n  response: 200\n")
        let miss = try await space.command("explain", space.file, "post", "/a").run()
        #expect(miss.status == 1)
        #expect(
            miss.output.hasSuffix(
                "  method: the request has POST, the stub wants GET\nIn an app, the request would fail.\n")
        )
    }

    @Test(.needs("curl"), .needs("python3")) func serveAnswersCurlAndPythonAndLogs() async throws {
        try await space.command("serve", space.file, "--watch").drive { app in
            try await app.waitForOutput("\n")
            let url = try #require(URL(string: app.output.trimmed))
            #expect(app.output == "http://127.0.0.1:\(url.port ?? 0)\n")
            let curl = [
                "curl", "-sS", "--noproxy", "*", "-w", "%{http_code} %{num_connects};", "-o", "/dev/null", "-o",
                "/dev/null",
            ]
            #expect(try await Launcher.command(curl + ["\(url)/a", "\(url)/b"]).run().output == "200 1;404 0;")
            try await app.waitForErrorOutput(
                "GET \(url)/a -> 200, GET /a (stubs.json:1)\nGET \(url)/b -> no stub\n  Nearest: GET /a")

            try space.save(
                #"{"stubs": [{"request": {"url": "/up", "text": "ab"}, "response": {"chunks": [{"text": "o"}, {"text": "k"}]}}, {"request": "/a", "response": {}}]}"#
            )
            try await app.waitForErrorOutput(": 2 stubs.")
            let python = """
                import http.client
                c = http.client.HTTPConnection('127.0.0.1', \(url.port ?? 0))
                for _ in range(2):
                    c.request('PUT', '/up', iter([b'a', b'b']))
                    print(c.getresponse().read().decode())
                """
            #expect(try await Launcher.command(["python3", "-c", python]).run().output == "ok\nok\n")
            app.send(signal: SIGINT)
            #expect(try await app.finish().status == 0)
        }
    }

    @Test func importRedactsAndWarns() async throws {
        let har = try space.scratch.write(
            "in.har",
            #"{"log":{"entries":[{"request":{"url":"https://a.test/?mail=m"},"response":{"status":204}},{"request":{"url":"https://a.test/b"}}]}}"#
        )
        let result = try await space.command("import", har, "--output", space.file, "--force", "--redact", "mail").run()
        #expect(
            result.errorOutput == """
                seedctl: warning: entry 2 (GET https://a.test/b): skipped: it has no response
                seedctl: Wrote 1 stub to \(space.file). Redacted: query item mail.
                Wildcards: query item mail (a secret).
                seedctl: Skipped 1 request that cannot be replayed.

                """)
        #expect(try Stubs(file: space.file).all.map(\.pattern.route) == ["GET https://a.test/?mail=*"])
        #expect(
            try await space.command("import", har, "--output", har, "--force").run().errorOutput.contains(
                "is an input itself"))
        let own = try await space.command("import", space.file, "--output", har, "--force").run()
        #expect(
            own.errorOutput.hasSuffix(
                "is a stub file already; give a HAR file, an OpenAPI document, WireMock's mappings, a DVR cassette or a db.json.\n"
            ))
    }

    @Test func driftsStatusTellsTheThreeCasesApart() async throws {
        let (socket, port) = try RawSocket.bound(listening: false)
        func drift(_ base: String) async throws -> AppResult {
            try await space.command("drift", space.file, "--base-url", base, "--timeout", "120", "--json").run()
        }
        #expect(try await drift(space.server.origin).status == 0)
        #expect(try await drift("http://127.0.0.1:\(port)").status == 2)
        #expect(try await space.command("drift", space.file).run().status == 2)
        try space.save(#"{"stubs": [{"request": "/a", "response": {"status": 404}}]}"#)
        let result = try await drift(space.server.origin)
        #expect(result.status == 1)
        #expect(result.errorOutput == "")
        #expect(
            JSON(parsing: Data(result.output.utf8))?["findings"]?.elements?[0]["differences"]
                == .array([.string("status: 404 in the stub, 200 on the server")]))
        withExtendedLifetime(socket) {}
    }

    @Test(.needs("python3"), arguments: [("", true), ("1", false)])
    func colourNeedsATerminalWithoutNoColor(noColor: String, isColoured: Bool) async throws {
        let python =
            "import os, pty, subprocess, sys; m, s = pty.openpty(); subprocess.run(sys.argv[1:], stderr=s); print(os.read(m, 999))"
        let result = try await Launcher.command(
            ["python3", "-c", python, space.seedctl, "x"], environment: ["NO_COLOR": noColor, "TERM": "xterm"]
        ).run()
        #expect(result.output.contains("error:"))
        #expect(result.output.contains(#"\x1b[31m"#) == isColoured)
    }
}
