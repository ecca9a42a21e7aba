import SeedbedTesting
import TestSupport

let badDay = Stubs {
    stubs
    Rule.offline.when("tunnel")
    Rule.all.matching(header: "Authorization", "Bearer old").status(401)
    Rule.get("/posts").status(503).times(2)
    Rule.all.delay(.seconds(2))
}

let accountStubs = Stubs {
    Stub.post("/login").matching(json: ["password": "right"]).json(["token": "old"])
    Stub.post("/login").status(401)
    Stub.post("/refresh").json(["token": "new"])
    Stub.get("/me").matching(header: "Authorization", .glob("Bearer *")).json(["name": "Ann"])
}

let pagedStubs = Stubs {
    Stub.get("/posts?*").json(["posts": [["id": 1]], "next": "a"])
    Stub.get("/posts").matching(query: ["after": "a"]).json(["posts": [["id": 2]], "next": nil])
}

let imageStubs = Stubs {
    Stub.get("https://cdn.example.com/**?*").file("photo.png")
    Stub.get("https://cdn.example.com/gone.png").status(404)
}

let graphQLStubs = Stubs {
    Stub.route("/graphql").matching(graphQL: "Post", variables: ["id": 7]).json(["data": ["title": "Hello"]])
    Stub.route("/graphql").matching(graphQL: "Post").json(["errors": [["message": "Not found"]]])
}

func stubsWithDates() -> Stubs {
    let encoder = JSONEncoder()
    encoder.dateEncodingStrategy = .iso8601
    return Stubs(encoder: encoder) { Stub.get("/clock").json(["now": Date(timeIntervalSince1970: 0)]) }
}

/// The samples of the pages that each teach one task, with the answers that those pages promise.
struct TaskSamples {
    private let api = "https://api.example.com"

    private func fetch(_ route: String) async -> String { await Config.urlSession.fetch(route) }

    @discardableResult
    private func send(_ path: String, json: String? = nil, token: String? = nil) async throws -> String {
        var request = URLRequest(url: try #require(URL(string: api + path)))
        request.httpMethod = json == nil ? "GET" : "POST"
        request.httpBody = json.map { Data($0.utf8) }
        request.setValue(token.map { "Bearer " + $0 }, forHTTPHeaderField: "Authorization")
        let (body, response) = try await Config.urlSession.data(for: request)
        return "\((response as? HTTPURLResponse)?.statusCode ?? 0) \(String(lossy: body))"
    }

    private func loadProfile() async throws {
        #expect(try await send("/me", token: "old") == "401 ")
        #expect(try await send("/refresh", json: "{}") == #"200 {"token":"new"}"#)
        #expect(try await send("/me", token: "new") == #"200 {"name":"Ann"}"#)
    }

    @Test(.stubs(badDay)) func rulesGoBeforeStubs() async throws {
        #expect(try await send("/posts", token: "old") == "401 ")
        #expect(try await send("/posts") == "503 ")
        try StubNetwork.current.set(state: "tunnel")
        await #expect(throws: URLError.self) { try await PostAPI().posts() }
    }

    @Test func aRuleComesAndGoes() async throws {
        try await withStubs(stubs) { network in
            let offline = try network.stub(Rule.offline)
            await #expect(throws: URLError.self) { try await PostAPI().posts() }
            network.remove(offline)
            #expect(try await PostAPI().posts().count == 1)
        }
    }

    @Test func aTokenExpires() async throws {
        try await withStubs(accountStubs) { network in
            #expect(try await send("/login", json: #"{"password": "wrong"}"#) == "401 ")
            #expect(try await send("/login", json: #"{"password": "right"}"#) == #"200 {"token":"old"}"#)
            try network.stub(Rule.all.matching(header: "Authorization", "Bearer old").status(401))
            try await loadProfile()
            try network.verify(.post("/refresh"), count: 1)
            try network.verify(.get("/me").matching(header: "Authorization", "Bearer new"))
        }
    }

    @Test(
        .stubs {
            pagedStubs
            Rule.get("/posts?after=a").status(503).times(1)
        }) func pages() async throws
    {
        #expect(try await send("/posts?limit=20") == #"200 {"next":"a","posts":[{"id":1}]}"#)
        #expect(try await send("/posts?limit=20&after=a") == "503 ")
        #expect(try await send("/posts?limit=20&after=a") == #"200 {"next":null,"posts":[{"id":2}]}"#)
    }

    @Test(.stubs(imageStubs)) func images() async throws {
        #expect(await fetch("https://cdn.example.com/a/b.png?w=200").hasPrefix("200 "))
        #expect(try StubNetwork.current.journal.first?.responseHeaders["Content-Type"] == "image/png")
        #expect(await fetch("https://cdn.example.com/gone.png") == "404")
    }

    @Test(.stubs(graphQLStubs), arguments: [(7, "Hello"), (8, "Not found")])
    func graphQL(id: Int, answer: String) async throws {
        let body = #"{"query": "query Post { title }", "variables": {"id": \#(id), "locale": "en"}}"#
        #expect(try await send("/graphql", json: body).hasBytes(answer))
    }

    @Test(.stubs(stubsWithDates())) func dates() async throws {
        #expect(try await send("/clock") == #"200 {"now":"1970-01-01T00:00:00Z"}"#)
    }
}
