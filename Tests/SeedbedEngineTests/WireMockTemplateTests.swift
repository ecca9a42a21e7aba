import SeedbedHost
import TestSupport
import Testing

struct WireMockTemplateTests: ReadsMappings {
    /// 1 March 2024 at 00:30 UTC, which in New York is still February, and nine days before summer time.
    private static let now = Date(timeIntervalSince1970: 1_709_253_000)

    @Test(arguments: [
        ("{{now offset='now +3 days'}}", "2024-03-04T00:30:00Z"),
        ("{{now offset='now' timezone='+02:00'}}", "2024-03-01T02:30:00+02:00"),
        ("{{now timezone='UTC-5'}} {{now timezone='Z'}}", "2024-02-29T19:30:00-05:00 2024-03-01T00:30:00Z"),
        ("{{now offset='20 days' timezone='America/New_York'}}", "2024-03-20T20:30:00-04:00"),
        ("{{now offset='1 months' timezone='America/New_York'}}", "2024-03-31T20:30:00-04:00"),
        ("{{request.path.[1]}} {{request.path}} {{request.url}}", "k@e /p/k@e /p/k%40e"),
        ("<a>{{request.body}}</a>", "<a><b/></a>"),
        ("Hi {{name}}, {{#if date}}{{date}}{{/if}}", "Hi {{name}}, {{#if date}}{{date}}{{/if}}"),
        ("{{request.method}}{{name}}", "POST"),
        (#"{{request.method}} \\{{name}}"#, "POST {{name}}"),
    ])
    func bodies(body: String, expected: String) throws {
        let stubs = try stubs(
            #"{"request": {}, "response": {"headers": {"Content-Type": "text/xml"}, "body": "\#(body)"}}"#)
        for engine in try engines(stubs.fixingNow(at: Self.now)) {
            #expect(engine.answer("POST \(api)/p/k%40e", body: "<b/>") == "200 " + expected)
        }
    }

    @Test func aBodyFileCanStayAsItIs() throws {
        let scratch = try Scratch()
        for name in ["mappings", "__files"] {
            try FileManager.default.createDirectory(atPath: scratch[name], withIntermediateDirectories: true)
        }
        _ = try scratch.write("__files/a.txt", "{{{request.method}}}")
        _ = try scratch.write(
            "mappings/a.json",
            """
            {"request": {}, "response": {"bodyFileName": "a.txt", "headers": {"X": "{{request.method}}"},
             "transformers": ["response-template"], "transformerParameters": {"disableBodyFileTemplating": true}}}
            """)
        for engine in try engines(Stubs(file: scratch[""])) {
            let reply = engine.outcome("/").sent
            #expect(String(lossy: reply.body) == "{{{request.method}}}" && reply.headers.value("X") == "GET")
        }
    }
}
