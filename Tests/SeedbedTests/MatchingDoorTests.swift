import SeedbedTesting
import TestSupport

/// Conditions and answers that depend on the request, through each way in which one can arrive.
@Suite(.serialized)
struct MatchingDoorTests {
    enum Way: CaseIterable {
        case direct, concrete, liveDirect, liveConcrete, server
    }

    private typealias Send = (_ path: String, _ body: Data, _ headers: [String: String]) async -> String

    private func run(_ stubs: Stubs, _ way: Way, _ body: (Send, StubNetwork) async throws -> Void) async throws {
        func sender(_ session: any URLSessionProtocol, _ origin: String) -> Send {
            { path, body, headers in
                var request = URLRequest(url: URL(string: origin + path)!)
                request.httpMethod = "POST"
                request.httpBody = body
                for (name, value) in headers { request.setValue(value, forHTTPHeaderField: name) }
                return await session.fetch(request)
            }
        }
        guard way != .server else {
            let server = try StubServer(stubs)
            defer { server.stop() }
            return try await body(sender(URLSession.shared, server.url.absoluteString), server.network)
        }
        let place: StubPlace = way == .direct || way == .concrete ? .scope : .live
        let real = try RealServer { _, socket in socket.write(Data("HTTP/1.1 500 \r\nContent-Length: 0\r\n\r\n".utf8)) }
        defer { withExtendedLifetime(real) {} }
        try await place.run(stubs, door: way == .direct || way == .liveDirect ? .direct : .concrete) {
            try await body(sender($0, real.origin), $1)
        }
    }

    @Test(arguments: Way.allCases)
    func aCompressedBodyFillsATemplateOnce(way: Way) async throws {
        let gzip = try #require(Data(base64Encoded: "H4sIAAAAAAACA6tWylOyMqwFAH47S9QHAAAA"))
        let stubs: Stubs = [
            .post("/p?id={id}").matching(json: ["n": 1]).matching(header: "A", .glob("x*")).matching(
                header: "B", .absent
            )
            .json(["id": "{{path.id}}", "n": "{{json.n}}", "tags": [nil, true]]).templated().times(1),
            .post("/p?*").status(410), .post("/p?*").when("open").status(202),
        ]
        try await run(stubs, way) { send, network in
            let headers = ["Content-Encoding": "gzip", "A": "xy"]
            #expect(await send("/p?id=7", gzip, headers) == #"200 {"id":"7","n":1,"tags":[null,true]}"#)
            #expect(await send("/p?id=7", gzip, headers) == "410")
            network.set(state: "open")
            #expect(await send("/p?id=7", gzip, headers) == "202")
            try network.verify(.post("/p?*").matching(json: ["n": 1]), count: 3)
        }
    }

    @Test(arguments: Way.allCases)
    func aPredicateMayUseItsOwnNetwork(way: Way) async throws {
        try await run([.post("/p/*").status(404)], way) { send, network in
            try network.stub(.post("/p/{id}").matching { $0.pathParameters["id"] == "7" && network.states.isEmpty })
            #expect(await send("/p/7", Data("x".utf8), [:]) == "200")
            #expect(await send("/p/8", Data("x".utf8), [:]) == "404")
            try network.verify(.post("/p/{n}").matching { $0.pathParameters["n"] == "8" })
            network.reset()
        }
    }

    @Test(arguments: Way.allCases)
    func aBatchWaitsForClosuresAndGates(way: Way) async throws {
        let gate = ResponseGate()
        let stubs: Stubs = [
            .post("/graphql").matching(graphQL: "A").json(["a": 1]),
            .post("/graphql").matching(graphQL: "B").matching { $0.body.first == ASCII.openBrace }.respond { _ in
                Task { gate.release() }
                return .json(["b": 2]).held(by: gate).setting("asked")
            },
        ]
        try await run(stubs, way) { send, network in
            let batch = Data(#"[{"query": "query B { x }"}, {"operationName": "A"}]"#.utf8)
            #expect(await send("/graphql", batch, [:]) == #"200 [{"b":2},{"a":1}]"#)
            #expect(network.states == ["asked"])
        }
    }
}
