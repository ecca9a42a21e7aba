import SeedbedTesting
import TestSupport

private let givenID = "0B5C1F0E-7A64-4D0C-9E0B-2F6F3C1D8A55"

@Suite(.stubs([.get("/new").json(["id": givenID]), .route("/**?*")]))
struct TranscriptTests {
    private let api = "http://127.0.0.1:9"

    private var transcript: String { get throws { try StubNetwork.current.transcript } }

    private func send(_ method: String, _ path: String, _ body: Data = Data(), _ headers: [String: String] = [:])
        async throws
    {
        var request = URLRequest(url: try #require(URL(string: api + path)), timeoutInterval: requestPatience)
        request.httpMethod = method
        request.httpBody = body.isEmpty ? nil : body
        request.allHTTPHeaderFields = headers
        _ = try await Config.urlSession.data(for: request)
    }

    @Test func secretsAndFreshValuesArePlaceholders() async throws {
        let (now, seconds) = (Date().ISO8601Format(), Int(Date().timeIntervalSince1970))
        let body =
            #"{"z":[1,null],"password":"hunter2","at":"\#(now)","ts":\#(seconds),"id":"\#(UUID())","text":"a\nb"}"#
        try await send(
            "POST", "/notes/\(UUID())?_=\(seconds)&api_key=Wd5nK8qT3vZcL2pY", Data(body.utf8),
            ["Content-Type": "application/json", "Authorization": "Bearer t0ken", "Traceparent": "00-\(seconds)-01"])
        try await send("GET", "/new")
        try await send("DELETE", "/notes/" + givenID)
        #expect(
            try transcript == #"""
                POST http://127.0.0.1:9/notes/<uuid>?_=<time>&api_key=<secret>
                  Authorization: Bearer <secret>
                  Content-Type: application/json
                  Traceparent: <nonce>

                  {
                    "at": "<time>",
                    "id": "<uuid>",
                    "password": "<secret>",
                    "text": "a\nb",
                    "ts": <time>,
                    "z": [
                      1,
                      null
                    ]
                  }

                GET http://127.0.0.1:9/new

                DELETE http://127.0.0.1:9/notes/0B5C1F0E-7A64-4D0C-9E0B-2F6F3C1D8A55
                """#)
    }

    @Test(arguments: [
        ("Bearer JWT", "Bearer <secret>"), ("JWT", "<secret>"), ("Bearer Bearer JWT", "Bearer Bearer <secret>"),
        ("Bearer nil", "Bearer nil"), (#"Bearer Optional("JWT")"#, "Bearer Optional(<secret>)"),
        (#"Digest username="ann", response="6629fae4""#, "Digest <secret>"),
    ])
    func aCredentialKeepsItsShape(sent: String, shown: String) async throws {
        let token = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.Wd5nK8qT3vZcL2pY"
        try await send("GET", "/a", Data(), ["Authorization": sent.replacingOccurrences(of: "JWT", with: token)])
        #expect(try transcript == "GET \(api)/a\n  Authorization: \(shown)")
    }

    @Test func aFixedTimeCanBeKept() async throws {
        try await send("GET", "/a?born=1990-05-01T00:00:00Z")
        #expect(try StubNetwork.current.transcript(keeping: ["Born"]) == "GET \(api)/a?born=1990-05-01T00:00:00Z")
    }

    @Test func aRawPlusShowsAsItWasSent() async throws {
        try await send("GET", "/a?q=a+b&p=a%2Bb&from=2026-01-31T09:41:00+02:00&to=2026-01-31T09:41:00%2B02:00&o=2&o=1")
        try await send("POST", "/a", Data("z=a+b&a=1%202".utf8), ["Content-Type": "application/x-www-form-urlencoded"])
        #expect(
            try transcript == """
                GET http://127.0.0.1:9/a?from=<time with a raw +>&o=2&o=1&p=a%2Bb&q=a+b&to=<time>

                POST http://127.0.0.1:9/a
                  Content-Type: application/x-www-form-urlencoded

                  a=1%202
                  z=a+b
                """)
    }

    @Test func anUploadShowsItsPartsAndTheyCanBeRead() async throws {
        let (boundary, photo) = ("b\(UUID())", Data([0x89, 0xFF, 0, 13, 10]))
        let start = "--\(boundary)\r\nContent-Disposition: form-data; name="
        let body =
            Data("\(start)\"photo\"; filename=\"me.png\"\r\ncontent-type: image/png\r\n\r\n".utf8) + photo
            + Data("\r\n\(start)\"caption\"\r\n\r\nTwo\nlines\r\n--\(boundary)--\r\n".utf8)
        try await send("POST", "/up", body, ["Content-Type": "multipart/form-data; boundary=\(boundary)"])
        #expect(
            try transcript == """
                POST http://127.0.0.1:9/up
                  Content-Type: multipart/form-data; boundary=<boundary>

                  Part "caption":
                    Two
                    lines
                  Part "photo", "me.png", image/png:
                    <5 bytes, checksum \(photo.checksum)>
                """)
        let request = try StubNetwork.current.journal[0].request
        let part = try #require(request.part("photo"))
        #expect(part.data == photo && part.fileName == "me.png" && part.mediaType == "image/png" && part.text == nil)
        #expect(request.parts.map(\.name) == ["photo", "caption"])
        #expect(request.form("photo") == nil && request.form("caption") == "Two\nlines")
    }

    @Test func requestsCanBeSortedAndNamesIgnored() async throws {
        try await send("PUT", "/b?device=phone", Data(#"{"device":{"a":1},"mail":"a@b.test"}"#.utf8))
        try await send("POST", "/a", Data("\u{1B}[2J".utf8))
        let text = try StubNetwork.current.transcript(
            sorted: true, redaction: Redaction(adding: ["mail"]), ignoring: ["device"])
        #expect(text.hasPrefix("POST http://127.0.0.1:9/a\n") && text.contains("\n\n  <4 bytes, checksum "))
        #expect(
            text.hasSuffix("/b?device=<ignored>\n\n  {\n    \"device\": <ignored>,\n    \"mail\": \"<secret>\"\n  }"))
    }

    @Test func aServersHasNeitherItsPortNorTheSessionsHeaders() async throws {
        let server = try StubServer([.get("/a")])
        defer { server.stop() }
        _ = await URLSession.shared.fetch("\(server.url)/a", headers: ["X-App": "1"])
        #expect(server.network.transcript == "GET /a\n  X-App: 1")
    }
}
