import SeedbedTesting
import TestSupport

@Test(.stubs(try Stubs(openAPI: "../../Samples/Feed/openapi.yaml")))
func listsThePostsOfTheSpec() async throws {
    let url = try #require(URL(string: "https://api.example.com/posts"))
    let (body, _) = try await Config.urlSession.data(from: url)
    #expect(String(decoding: body, as: UTF8.self).contains("Hello"))
}

func feedWithChanges(_ api: OpenAPI) throws -> Stubs {
    try Stubs {
        try Stubs(openAPI: api)
        try api.stubs(for: "publish", status: 401)
        try api.stubs(for: "GET /archive", changing: ["posts[0].title": "Old"])
        try Stub.get("/posts").status(503).then(api.response(of: "listPosts", example: "none"))
    }
}

func ownStubs(under api: OpenAPI) -> Stubs {
    Stubs {
        Stub.get("/posts").json(#"[{"id": 1, "title": 2}]"#)
        Stub.post("/login").text("<html>").ignoringSpec()
    }.checked(against: api)
}

struct OpenAPISampleTests {
    private let api: OpenAPI

    init() throws { api = try OpenAPI("../../Samples/Feed/openapi.yaml") }

    @Test func thePickedResponsesAnswer() async throws {
        try await withStubs(feedWithChanges(api)) { _ in
            #expect(
                await Config.urlSession.fetch("https://api.example.com/archive")
                    == #"200 {"posts":[{"id":1,"title":"Old"}]}"#)
            #expect(await Config.urlSession.fetch("https://api.example.com/posts") == "503")
            #expect(await Config.urlSession.fetch("https://api.example.com/posts") == "200 []")
        }
    }

    @Test func theWrongStubFailsTheTest() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs(ownStubs(under: api)) { _ in
                _ = await Config.urlSession.fetch("https://api.example.com/posts")
            }
        }
        #expect(
            failures.map { $0.message.hasBytes("response body $[0].title: a number, the spec wants a string") } == [
                true
            ])
    }
}
