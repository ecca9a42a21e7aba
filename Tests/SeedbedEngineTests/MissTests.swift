import SeedbedEngine
import TestSupport
import Testing

struct MissTests {
    private static let post = Stub.post("/posts", line: 1)

    /// Each row is the nearer stub, on line 2, and a further one.
    @Test(arguments: [
        (
            Stub.post("/posts", line: 2).matching(header: "A").matching(json: ["a": 2]),
            post.matching(header: "A").matching(header: "B").matching(header: "C")
        ),
        (.post("/posts", line: 2).matching(json: ["a": 2]), post.matching(json: ["a": 2, "b": 3])),
        (.post("/posts", line: 2).matching(header: "A"), post.when("x").when("y")),
        (.put("/posts", line: 2), post.matching(header: "A").matching(json: ["a": 2])),
        (.post("/posts/", line: 2), post.matching(header: "A").matching(header: "B")),
        (.post("/{kind}/", line: 2), post.matching(header: "A").matching(header: "B")),
        (.post("/posts", line: 2).matching(header: "A").matching(header: "B"), .post("/settings", line: 1)),
        (.post("/postings", line: 2), .post("/settings/all", line: 1)),
    ])
    func theNearestHasTheFewestDifferences(nearer: Stub, further: Stub) throws {
        for stubs in [[nearer, further], [further, nearer]] {
            let message = try Engine(Stubs(stubs)).explanation("POST \(api)/posts", body: #"{"a":1,"b":1}"#)
            #expect(message.contains("(MissTests.swift:2)"), "\(message)")
        }
    }

    @Test func aUsedUpStubSaysSo() throws {
        let engine = try Engine([Self.post.times(1)])
        #expect(engine.answer("POST \(api)/posts") == "200")
        #expect(
            engine.explanation("POST \(api)/posts").hasSuffix("\n  times: the stub has already answered its 1 request"))
    }

    @Test(arguments: [
        "/p;jsessionid=S3CRET", "/p;JSESSIONID=S3CRET/q", "/p%3Bjsessionid%3DS3CRET", "/token=S3CRET/p",
        "/p?PHPSESSID=S3CRET", "/p?sid=S3CRET", "/p?a=1;token=S3CRET", "/verify/eyJhbGciOiJub25lIn0.eyJS3CRET.x",
        "/p?eyJhbGciOiJub25lIn0.eyJS3CRET.x", "/p?t=eyJhbGciOiJub25lIn0.eyJS3CRET.x", "/p?t=Bearer+S3CRET;token=1",
    ])
    func noLineShowsACredentialOfAURL(target: String) throws {
        #expect(!(try Engine([.get("/other?t=1")]).explanation(api + target)).contains("S3CRET"))
        #expect(!(try Engine([.get(target)]).explanation(api + "/other?t=1")).contains("S3CRET"))
    }

    @Test func thePathLineMasksASession() throws {
        #expect(
            try Engine([.get("/p")]).explanation(api + "/p;jsessionid=S3CRET")
                .hasSuffix(#"path: the request has "/p;jsessionid=•••", the stub wants "/p""#))
        #expect(!thrown { try Engine([.get("/{p;jsessionid=S3CRET")]) }.contains("S3CRET"))
    }

    @Test func aGlobShowsOnlyAScheme() throws {
        let engine = try Engine([
            .get("/p").matching(header: "Authorization", .glob("Bearer *")).matching(header: "Token", .glob("S3CRET*"))
        ])
        #expect(
            engine.explanation(api + "/p").hasSuffix(
                """
                  header Authorization: the request has none, the stub wants text like "Bearer *"
                  header Token: the request has none, the stub wants text like •••
                """))
    }
}

extension Engine {
    /// The explanation of a request that fails.
    func explanation(_ route: String, body: String = "") -> String {
        outcome(route, body: body).explanation ?? "answered"
    }
}
