import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct SteeringTests {
    let space: Workspace

    init() throws { space = try Workspace() }

    @Test func aMissKeepsTheStatusOfAFailureWhosePageIsWritten() async throws {
        let reports = ["SEEDBED_REPORTS": space.scratch["reports"]]
        let result = try await space.command(
            "run", space.file, "--", "sh", "-c", "'\(space.probe)' $0; exit 7", environment: reports
        ).run(input: space.server.origin + "/b")
        #expect(result.status == 7)
        #expect(space.scratch.files.count { $0.hasPrefix("reports/sh-") } == 1)
    }

    @Test(.needs("curl")) func aScriptWithOnlyCurlSteersTheSample() async throws {
        try space.save(#"{"stubs": [{"request": "GET /posts", "response": {"status": 503}}]}"#)
        let script = #"""
            set -e
            cd "$FOLDER"
            mkfifo input output errors
            "$SEEDCTL" run stubs.json --control -- "$FEED" <input >output 2>errors &
            exec 3>input 4<output 5<errors
            read -r label control <&5
            expect() { while read -r line <&4; do [ "$line" != "$1" ] || return 0; done; return 1; }
            ask() { curl --fail --silent --show-error --noproxy '*' "$@"; }

            expect 'Error: could not load the feed. The server answered 503.'
            ask "${control}stubs" --data-binary \
                '{"stubs": [{"request": "GET /posts", "response": {"json": [{"id": 1, "title": "Hello"}]}}]}'
            echo refresh >&3
            expect '#1 Hello'
            case $(ask "${control}journal") in *'"status":503'*'"status":200'*) echo checked ;; esac
            echo quit >&3
            wait $!
            """#
        let variables = [
            "FOLDER": space.scratch.path, "SEEDCTL": space.seedctl, "FEED": try Launcher.path(of: "feed"),
            "FEED_API": space.server.origin,
        ]
        let result = try await Launcher.shell(script, environment: variables).run()
        #expect(result.output == "checked\n")
        #expect(result.status == 0)
    }

    @Test(.needs("chromium")) func theLivePageFollowsAndSteersTheSample() async throws {
        try space.save(
            #"""
            {"stubs": [{"request": "GET /posts", "response": {"json": []}},
              {"request": "GET /posts", "when": "down", "response": {"status": 503, "delay": 0.7}}]}
            """#)
        let feed = try Launcher.path(of: "feed")
        let command = space.command(
            "run", space.file, "--control", "--", feed, environment: ["FEED_API": space.server.origin])
        try await command.drive { app in
            try await app.waitForErrorOutput("/\n")
            let url = String(app.errorOutput.trimmed.trimmingPrefix("control: "))
            try await Browser.with { browser in
                func waitForRows(_ statuses: String) async throws {
                    try await browser.wait(
                        until: "[...document.querySelectorAll('.row .status')].map(e => e.textContent) == '\(statuses)'"
                    )
                }
                try await browser.open(url)
                try await waitForRows("200")
                try await browser.click("down")
                try await browser.wait(until: "document.querySelector('#states [aria-pressed=true]')")
                try await app.type("refresh\npost Hi")
                try await waitForRows("200,503,Miss")
                try await browser.click("Reset")
                try await waitForRows("")
                try await app.type("refresh")
                try await waitForRows("200")
                #expect(browser.complaints == [])
                try await app.finish()
                try await browser.wait(until: "document.querySelector('#connection').textContent === 'Ended'")
            }
        }
    }

    @Test func aCopyOfSeedctlTurnsAJournalIntoAPage() async throws {
        let journal = space.scratch["sent.jsonl"]
        try await space.command("run", space.file, "--journal", journal, "--", space.probe, environment: Workspace.open)
            .run(input: space.server.origin + "/somewhere")
        try FileManager.default.copyItem(atPath: space.seedctl, toPath: space.scratch["copy"])
        let page = space.scratch["page.html"]
        let result = try await Launcher.command([space.scratch["copy"], "report", journal, "--output", page]).run()
        #expect(result.errorOutput == "seedctl: Wrote 1 request to \(page).\n")
        #expect(try space.scratch.read("page.html").contains(#""responseBody":"real""#))
        #expect(try await space.command("report", journal, "--output", journal).run().status == 2)
        #expect(try await space.command("report", space.file, "--output", page).run().status == 1)
    }

    @Test func anOpenStreamHoldsUpNoLineAndTheJournalEndsInOrderWithoutSecrets() async throws {
        let secret = "kq3Zp8Lw2Xv7Tn5Rb9Yd"
        try space.save(
            #"{"stubs": [{"request": "/**", "response": {}}, {"request": "/open", "response": {"chunks": [], "hang": true}}]}"#
        )
        func urls() throws -> [String] {
            try TrafficFile(path: space.scratch["sent"]).objects.map { fileName(of: $0.entry.request.url) }
        }
        try await space.command("serve", space.file, "--journal", space.scratch["sent"]).drive { app in
            try await app.waitForOutput("\n")
            let url = app.output.trimmed
            let stream = try RawSocket(connectingTo: URL(string: url)?.port ?? 0)
            stream.write("GET /open HTTP/1.0\r\n\r\n")
            _ = try await onThread { stream.read(through: "\r\n\r\n") }
            _ = await URLSession.shared.fetch("\(url)/\(secret)/first")
            _ = await URLSession.shared.fetch("\(url)/second", headers: ["X-Api-Key": secret])
            #expect(try urls() == ["first", "second"])
            app.send(signal: SIGTERM)
            try await app.finish()
        }
        #expect(try urls() == ["open", "first", "second"])
        #expect(try !space.scratch.read("sent").contains(secret))
    }

    /// The form of the next test. It holds a secret, so its line has it decoded.
    private static let largeFormInGzip = """
        H4sIAAAAAAACA+3BsQ2AIAAAsG88QAdc+MADDBvEzUGQRN7nC6e2Nfc+nveKd9tS3Y+xnl9YciwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
        AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
        AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA/GICNXO0RAhKAgA=
        """.filter { $0 != "\n" }

    @Test(arguments: [false, true]) func theLineOfALargeBodyHoldsUpNoRequest(isCompressed: Bool) async throws {
        try space.save(#"{"stubs": [{"request": "/**", "response": {"text": "ok"}}]}"#)
        // Until this pipe is read, a line that is larger than its buffer cannot be written.
        let journal = space.scratch["pipe"]
        mkfifo(journal, 0o600)
        let pipe = FileHandle(fileDescriptor: open(journal, O_RDONLY | O_NONBLOCK), closeOnDealloc: true)
        try await space.command("serve", space.file, "--journal", journal).drive { app in
            try await app.waitForOutput("\n")
            let url = app.output.trimmed
            var request = URLRequest(url: try #require(URL(string: url + "/large")), timeoutInterval: requestPatience)
            request.httpMethod = "POST"
            request.httpBody = Data(("password=kq3Zp8Lw2Xv7&a=" + String(repeating: "b", count: 150_000)).utf8)
            if isCompressed {
                request.httpBody = Data(base64Encoded: Self.largeFormInGzip)
                request.setValue("gzip", forHTTPHeaderField: "Content-Encoding")
            }
            #expect(await URLSession.shared.fetch(request) == "200 ok")
            #expect(await URLSession.shared.fetch("\(url)/small") == "200 ok")
            app.send(signal: SIGTERM)
            _ = fcntl(pipe.fileDescriptor, F_SETFL, 0)
            let lines = try TrafficFile(text: await onThread { try pipe.readToEnd() ?? Data() }, name: "journal")
            #expect(lines.objects.map { $0.entry.request.body.count > 150_000 } == [true, false])
        }
    }

    @Test(arguments: [SIGTERM, SIGHUP]) func aProxyRecordsAnAppThatLinksNothing(signal: Int32) async throws {
        let recording = space.scratch["recorded.json"]
        try await space.command("serve", space.file, "--proxy", space.server.origin, "--record", recording).drive {
            app in
            try await app.waitForOutput("\n")
            #expect(await URLSession.shared.fetch(app.output.trimmed + "/a") == Workspace.answer.trimmed)
            #expect(await URLSession.shared.fetch(app.output.trimmed + "/b") == "200 real")
            app.send(signal: signal)
            #expect(try await app.finish().status == 0)
        }
        #expect(try Stubs(file: recording).all.map(\.pattern.route) == ["GET \(space.server.origin)/b"])
    }

    @Test(arguments: [
        (["serve"], "Give a FILE, or --proxy"), (["serve", "a.json", "--record", "b.json"], "--record needs --proxy"),
        (["serve", "a.json", "--force"], "--force needs --journal, or the --record of serve"),
        (["serve", "--proxy", "http://127.0.0.1:1", "--watch"], "--watch needs a FILE"),
    ])
    func optionsThatNeedAnotherSaySo(words: [String], message: String) async throws {
        let result = try await Launcher.command([space.seedctl] + words).run()
        #expect(result.status == 2)
        #expect(result.errorOutput.contains(message))
    }
}
