import SeedbedTesting
import TestSupport

@Suite(.needsChromium, .serialized)
struct PageTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    /// Opens the report of a journal, and checks at the end that it neither complained nor loaded anything.
    private func withReport(of entries: [JSON], title: String = "", _ body: (Browser) async throws -> Void) async throws
    {
        let traffic = try TrafficFile(text: Data(JSON.array(entries).compactText().utf8), name: "journal")
        try await withPage(try scratch.write("page.html", TrafficPage(title: title).html(of: traffic.objects)), body)
    }

    private func withPage(_ path: String, _ body: (Browser) async throws -> Void) async throws {
        try await Browser.with { browser in
            try await browser.open("file://" + path)
            try await body(browser)
            #expect(browser.complaints == [])
            #expect(browser.requestedURLs.map(fileName) == ["page.html"])
        }
    }

    private func entry(_ path: String, type: String = "text/plain", _ more: KeyValuePairs<String, JSON?> = [:]) -> JSON
    {
        let usual = JSON.fields([
            "method": .string("GET"), "url": .string("https://a.test" + path), "stub": .string("/** (s.json:1)"),
            "status": .integer(200), "responseHeaders": .fields(["Content-Type": .string(type)]),
            "start": .string("2026-01-01T00:00:00Z"), "duration": .number("0.5"),
        ])
        return .object((usual.members ?? []) + (JSON.fields(more).members ?? []))
    }

    @Test func aRuleThatSlowedARequestIsShown() async throws {
        try await withReport(of: [entry("/a", ["slowedBy": .array([.string("rule for all routes (s.json:2)")])])]) {
            browser in
            try await browser.press("Home")
            #expect(try await browser.texts("p.note").contains("Slowed by the rule for all routes (s.json:2)"))
        }
    }

    @Test func textInEveryFieldStaysText() async throws {
        let text = #"</script><!--<script><img src=x onerror="window.ran=1">'"&amp;${1}\u003c"# + "\u{2028}"
        let value = JSON.string(text)
        let map = JSON.fields([text: value])
        let svg = #"<svg xmlns="http://www.w3.org/2000/svg" onload="top.ran=1"><image href="x.png"/></svg>"#
        let entries = [
            entry(
                "/\(text)?\(text)",
                [
                    "method": value, "headers": map, "responseHeaders": map, "body": value, "stub": value,
                    "responseBody": .string(map.compactText()), "breaches": .array([value]),
                    "messages": .array([.fields(["from": value, "text": value])]),
                ]),
            entry(
                "/", ["url": value, "stub": .null, "explanation": .string("x\nNearest: \(text)\n  \(text): \(text)")]),
            entry("/", type: "text/event-stream", ["responseBody": .string("event: \(text)\ndata: \(text)\n\n")]),
            entry("/", type: "image/\(text)", ["responseBody": value]),
            entry("/", type: "text/html", ["responseBody": value]),
            entry("/", type: "image/svg+xml", ["responseBody": .string(svg)]),
        ]
        try await withReport(of: entries, title: text) { browser in
            #expect(try await browser.texts("h1") == [text])
            try await browser.press("Home")
            for _ in entries.dropLast() {
                try await browser.click("Swift")
                try await browser.click("JSON")
                #expect(try await browser.texts("#detail .section, #detail .callout").joined().contains(text))
                #expect(try await browser.texts("img, a, iframe") == [])
                try await browser.press("ArrowDown")
            }
            try await browser.wait(until: "document.querySelector('figcaption').textContent")
            #expect(try await browser.evaluate("[window.ran, document.scripts.length]") == ",2")
        }
    }

    @Test func eachKindOfBodyHasItsView() async throws {
        let pixel = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
        let entries = [
            entry("/", ["responseBody": .string(#"{"z":12345678901234567890,"1":[{"a":true},{"b":null}]}"#)]),
            entry("/", type: "image/gif", ["responseBodyBase64": .string(pixel)]),
            entry("/", type: "text/event-stream", ["responseBody": .string("event: up\r\ndata: a\r\n\r\ndata: b\n\n")]),
            entry(
                "/",
                ["messages": JSON(parsing: Data(#"[{"from":"app","text":"hi"},{"text":"ho"},{"close":1000}]"#.utf8))]),
        ]
        try await withReport(of: entries) { browser in
            try await browser.press("Home")
            #expect(try await browser.texts(".json .key") == ["\"z\"", "\"1\"", "\"a\""])
            #expect(try await browser.texts(".json .number") == ["12345678901234567890"])
            try await browser.evaluate("document.querySelector('.json details:not([open]) summary').click()")
            try await browser.wait(until: "document.querySelectorAll('.json .keyword').length === 2")
            try await browser.press("j")
            try await browser.wait(until: "document.querySelector('figcaption').textContent === '1 × 1'")
            try await browser.press("j")
            #expect(try await browser.texts(".messages li") == ["upa", "messageb"])
            try await browser.press("j")
            #expect(try await browser.texts(".messages pre") == ["hi", "ho", "Closed with 1000 "])
            try await browser.click("Swift")
            #expect(
                try await browser.texts(".snippet") == [
                    "Stub.socket(\"wss://a.test/\")\n    .on(\"hi\", send: \"ho\", close: 1000)"
                ]
            )
            try await browser.click("JSON")
            let file = "{\"stubs\": [\(try await browser.texts(".snippet").joined())]}"
            #expect(try StubFile.parse(Data(file.utf8), name: "copied", folder: nil).all.count == 1)
        }
    }

    @Test func aMissIsShownFirstWithItsNearestStubAndUnusedStubsAreListed() async throws {
        let server = try StubServer([.get("/posts").json("[]"), .get("/me").json(#"{"password":"S3CRET-1234"}"#)])
        server.network.allowMisses()
        _ = try await server.ask("GET /posts/")
        _ = try await server.ask("GET /me")
        try server.network.exportPage(to: scratch["page.html"])
        #expect(try !scratch.read("page.html").contains("S3CRET"))
        try await withPage(scratch["page.html"]) { browser in
            let statuses = try await browser.texts(".row .status")
            #expect(statuses == ["Miss", "200"])
            #expect(try await browser.texts(".callout code").joined().hasPrefix("GET /posts (PageTests"))
            #expect(try await browser.texts(".callout span") == [#"the request ends in "/", the stub does not"#])
            #expect(try await browser.texts("#unused li").joined().hasPrefix("GET /posts ("))
        }
    }

    @Test func theLivePageTakesOutASecretThatOnlyALaterRequestGivesAway() async throws {
        let server = try StubServer([.get("/hello").text("you are 9f8c2b7d41e6a305"), .get("/me")])
        let api = ControlAPI(network: server.network, page: TrafficPage(title: "")) { Stubs() }
        let control = try ControlServer(api)
        defer { control.stop() }
        _ = try await server.ask("GET /hello")
        try await Browser.with { browser in
            try await browser.open(control.url)
            try await browser.wait(until: "document.querySelectorAll('#rows .row').length === 1")
            try await browser.press("Home")
            #expect(try await browser.texts("#detail").joined().contains("you are 9f8c2b7d41e6a305"))
            _ = try await server.ask("GET /me", "Authorization: Bearer 9f8c2b7d41e6a305")
            try await browser.wait(until: "document.querySelectorAll('#rows .row').length === 2")
            try await browser.press("Home")
            #expect(try await browser.texts("#detail").joined().contains("you are \(Placeholder.hexMarker)"))
            #expect(browser.complaints == [])
        }
    }

    @Test func aCopiedStubAnswersItsRequest() async throws {
        let body = #"{"id":12345678901234567890,"note":"a \"b\""}"#
        let target = "/a*b/{c}?page=2&access_token=S3CRET-T0KEN-1234"
        let entries = [
            entry(target, type: "application/json", ["status": .integer(201), "responseBody": .string(body)])
        ]
        try await withReport(of: entries) { browser in
            try await browser.click("JSON")
            let file = "{\"stubs\": [\(try await browser.texts(".snippet").joined())]}"
            let server = try StubServer(StubFile.parse(Data(file.utf8), name: "copied", folder: nil))
            server.network.allowMisses()
            #expect(try await server.ask("GET \(target)").summary == "201 \(body)")
            #expect(try await server.ask("GET /aXb/c?page=2&access_token=x").status == 404)
            try await browser.click("Swift")
            let swift = """
                Stub.get("https://a.test/a%2Ab/%7Bc%7D?page=2&access_token=*")
                    .status(201)
                    .json(#"\(body)"#)
                """
            #expect(try await browser.texts(".snippet") == [swift])
        }
    }

    @Test func twentyThousandRequestsMakeFewRowsAndTheKeyboardReachesAll() async throws {
        let entries = (1...20_000).map { entry("/\($0)", $0 % 9000 == 0 ? ["stub": .null] : [:]) }
        try await withReport(of: entries) { browser in
            func chosen() async throws -> String { try await browser.texts("h2").joined() }
            #expect(try await chosen() == "https://a.test/9000")
            try await browser.press("n")
            #expect(try await chosen() == "https://a.test/18000")
            try await browser.press("End", "ArrowUp")
            #expect(try await chosen() == "https://a.test/19999")
            #expect(try await browser.texts("#rows .row").count < 60)
            try await browser.press("/", "/", "1", "2", "3", "4", " ", "-", "4", "0", "ArrowDown", "End")
            #expect(try await chosen() == "https://a.test/12349")
            #expect(try await browser.texts("#rows .row").count == 10)
            try await browser.click("Misses")
            #expect(try await browser.texts("#empty:not([hidden])") == ["No request matches the filter."])
        }
    }
}
