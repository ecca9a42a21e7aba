import SeedbedTesting
import TestSupport

struct StubBreachTests {
    private let api: OpenAPI

    init() throws { api = try spec(blog) }

    @Test(arguments: [
        (Stub.get("/v1/post/1"), "the spec has no path /v1/post/1; the nearest is GET /v1/posts/{id}"),
        (Stub.get("/posts/2"), "the spec has no path /posts/2; the nearest is GET /v1/posts/{id}"),
        (Stub.get("/posts"), "the spec has no path /posts; the nearest is GET /v1/posts"),
        (Stub.delete("https://api.test/v1/posts"), "the spec has no method DELETE for /posts, only GET or POST"),
        (Stub.post("/v1/posts"), "response status: 200, the spec wants 201"),
        (Stub.get("/v1/posts").text("[]"), "response body: text/plain, the spec wants application/json"),
        (Stub.get("/v1/posts"), "response body: missing, the spec wants application/json"),
        (Stub.post("/v1/posts").status(201).json("{}"), "response body: application/json, the spec wants no body"),
        (
            Stub.get("/v1/posts/{n}").json(#"{"id":1,"title":"","tags":[1]}"#),
            "response body $.tags[0]: a number, the spec wants a string"
        ),
        (Stub.get("/v1/posts/*").json(#"{"title":""}"#), "response body $.id: missing, the spec requires it"),
        (
            Stub.get("/v1/posts/1").json(#"{"id":1,"title":"","secret":""}"#),
            "response body $.secret: present, but the spec marks it writeOnly"
        ),
        (Stub.get("/v1/posts").json("[]").then(.status(404)), "answer 2: response status: 404, the spec wants 200"),
    ])
    func namesTheBreach(stub: Stub, breach: String) throws { #expect(try api.breaches(stub) == [breach]) }

    @Test(arguments: [
        Stub.get("/v1/posts?page=2").json("[]"), Stub.get("/v1/posts/latest").status(204),
        Stub.route("/v1/posts").status(201),
        Stub.get("/v1/posts").status(503).text("down"), Stub.get("/v1/posts").error(.timedOut),
        Stub.get("/v1/posts").hang(),
        Stub.get("/v1/posts").chunk("[").error(.networkConnectionLost),
        Stub.route("/**?*").error(.notConnectedToInternet), Stub.get("/v1/posts").network(),
        Stub.get("/v1/posts").respond { _ in .status(418) }, Stub.get("/v1/nowhere").status(418).ignoringSpec(),
    ])
    func findsNoBreach(stub: Stub) throws { #expect(try api.breaches(stub) == []) }

    @Test func aTemplateHasItsStatusCheckedButNotItsValues() throws {
        let stub = Stub.get("/v1/posts/{id}").json(#"{"id":"{{path.id}}"}"#).templated()
        #expect(try api.breaches(stub) == [])
        #expect(try api.breaches(stub.status(410)) == ["response status: 410, the spec wants 404 or 200"])
    }

    @Test func aSocketIsNotItsBusiness() throws { #expect(try api.breaches(.socket("/live")) == nil) }

    @Test func anotherHostIsNotItsBusiness() throws { #expect(try api.breaches(.get("https://cdn.test/a.png")) == nil) }

    @Test func theSpecsOwnStubsPass() throws {
        for stub in try Stubs(openAPI: api).all { #expect(try api.breaches(stub) == []) }
    }

    @Test func checksTheResponsesHeaders() throws {
        let api = try spec(
            "openapi: 3.1.0\npaths: {/a: {get: {responses: {200: {headers: {X-Left: {required: true, schema: {type: integer}}}}}}}}"
        )
        #expect(try api.breaches(.get("/a").header("x-left", "3")) == [])
        #expect(try api.breaches(.get("/a")) == ["response header X-Left: missing, the spec requires it"])
    }

    @Test func listsTheOperationsWithoutAStub() throws {
        let missing = try api.contract.operations(withoutAnyOf: [
            .get("/v1/posts"), .get("/v1/posts/{id}"), .route("/**?*").error(.notConnectedToInternet),
        ])
        #expect(missing == ["POST /posts (addPost)", "GET /posts/latest"])
    }
}
