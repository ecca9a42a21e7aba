import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct ValidatorTests {
    private static let modified = "Wed, 21 Oct 2015 07:28:00 GMT"
    private let stubs: Stubs = [
        .route("/tagged").text("body").header("ETag", "\"v1\"").header("Last-Modified", modified),
        .get("/plain").text("body"), .get("/gone").status(410).header("ETag", "\"v1\""),
        .get("/closure").respond { _ in .text("body").header("ETag", "\"v1\"") },
        .get("/chunks").chunk("body").header("ETag", "\"v1\""),
    ]

    private func check(_ session: any URLSessionProtocol, origin: String, network: StubNetwork) async {
        let cases = [
            ("GET", "/tagged", "If-None-Match", "\"v1\"", "304"), ("HEAD", "/tagged", "if-none-match", "*", "304"),
            ("GET", "/tagged", "If-None-Match", "\"v0\", W/\"v1\"", "304"),
            ("GET", "/tagged", "If-None-Match", "\"v0\"", "200 body"),
            ("GET", "/tagged", "If-Modified-Since", Self.modified, "304"),
            ("PUT", "/tagged", "If-None-Match", "\"v1\"", "200 body"), ("GET", "/plain", "If-None-Match", "*", "304"),
            ("GET", "/plain", "If-None-Match", "\"v1\"", "200 body"), ("GET", "/gone", "If-None-Match", "*", "410"),
            ("GET", "/closure", "If-None-Match", "\"v1\"", "304"), ("GET", "/chunks", "If-None-Match", "\"v1\"", "304"),
        ]
        for (method, path, name, value, expected) in cases {
            let answer = await session.fetch("\(method) \(origin)\(path)", headers: [name: value])
            #expect(answer == expected, "\(method) \(path) with \(name): \(value)")
        }
        #expect(network.journal.map(\.status) == cases.map { Int($0.4.prefix(3)) })
    }

    @Test(arguments: StubPlace.allCases, ClientDoor.allCases)
    func aSessionGetsA304(place: StubPlace, door: ClientDoor) async throws {
        let server = try RealServer()
        try await place.run(stubs, door: door) { await check($0, origin: server.origin, network: $1) }
    }

    @Test func aServersClientGetsTheSame() async throws {
        let server = try StubServer(stubs)
        defer { server.stop() }
        let configuration = URLSessionConfiguration.ephemeral
        (configuration.urlCache, configuration.timeoutIntervalForRequest) = (nil, requestPatience)
        let session = keep(URLSession(configuration: configuration))
        await check(session, origin: server.url.absoluteString, network: server.network)
    }
}
