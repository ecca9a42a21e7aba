import SeedbedEngine
import TestSupport
import Testing

struct MessageTests {
    private func miss(_ stub: Stub, _ route: String, body: String = "", headers: [String: String] = [:]) throws
        -> String
    {
        try Engine([.get("/far/away/from/all"), stub]).outcome(route, body: body, headers: headers).explanation ?? ""
    }

    @Test func aMissNamesTheNearestStubAndWhatDiffered() throws {
        let stub = Stub.get("https://api.example.com/posts?page=2", file: "/app/FeedTests.swift", line: 14)
        #expect(
            try miss(stub, api + "/posts/?page=2") == """
                No stub matches GET https://api.example.com/posts/?page=2
                Nearest: GET https://api.example.com/posts?page=2 (FeedTests.swift:14)
                  path: the request ends in "/", the stub does not
                """)
    }

    @Test func everyKindOfDifferenceHasALine() throws {
        let stub = Stub.post(api + "/p?page=2", file: "T.swift", line: 1).matching(header: "Accept", "a/b")
            .matching(json: #"{"post":{"tags":["x"]}}"#).when("in")
        #expect(
            try miss(stub, "PUT http://api.example.com/p?page=3&x=1", body: #"{"post":{"tags":["y"]}}"#) == """
                No stub matches PUT http://api.example.com/p?page=3&x=1
                Nearest: POST https://api.example.com/p?page=2 (T.swift:1)
                  method: the request has PUT, the stub wants POST
                  origin: the request has http://api.example.com, the stub wants https://api.example.com
                  query "page": the request has "3", the stub wants "2"
                  query "x": the request has it, the stub does not; to take any query, write https://api.example.com/p?page=2&*
                  header Accept: the request has none, the stub wants "a/b"
                  json $.post.tags[0]: the request has "y", the stub wants "x"
                  state: "in" is not set
                """)
    }

    @Test func credentialsAreMaskedOnBothSides() throws {
        let stub = Stub.post("https://u:S3CRET@api.example.com/p?api_key=S3CRET1").matching(
            header: "Authorization", "Bearer S3CRET2"
        )
        .matching(json: #"{"password":"S3CRET3"}"#).matching(form: "token", "S3CRET4")
        let message = try miss(
            stub, "POST https://u:S3CRET5@api.example.com/p?api_key=S3CRET6", body: #"{"password":"S3CRET7"}"#,
            headers: ["Authorization": "Bearer S3CRET8"])
        #expect(!message.contains("S3CRET"))
        #expect(message.hasPrefix("No stub matches POST https://•••@api.example.com/p?api_key=•••\n"))
    }

    @Test func credentialsInsideOtherValuesAreMaskedToo() {
        #expect(
            masked(url: "/p;token=S?back=%2F%3Ftoken%3DS&u=http://u:S@h/&v=%7B%22password%22:1%7D&at=10:30")
                == "/p;token=•••?back=•••&u=•••&v=•••&at=10:30")
    }

    @Test func whatARecordingTakesForAPasswordIsMasked() {
        #expect(masked(url: "/p?pin=5512&cvv=123&page=2") == "/p?pin=•••&cvv=•••&page=2")
    }

    @Test(arguments: [
        "/done?code=§&state=1", "/reset-password/§", "/w?appid=§&q=Oslo",
        "/a?back=%2Fb%3Fsid%3D§&page_token=Cg1hbHBoYQ",
        "/sessions/k2Lq83nWz5Tc?sort_key=name&key=SHOP-1042&code=404&token=§",
    ])
    func aURLHasOnlyItsSecretMasked(url: String) {
        let shown = masked(url: api + url.replacingOccurrences(of: "§", with: "u7Kd93mQx2Lb"))
        let expected = url.replacingOccurrences(of: "%2Fb%3Fsid%3D", with: "").replacingOccurrences(
            of: "§", with: maskText)
        #expect(shown == api + expected)
    }

    @Test func aMissShowsTheCursorThatDiffers() throws {
        #expect(
            try miss(.get("/l?page_token=p2"), "GET \(api)/l?page_token=p3")
                .hasSuffix(#"query "page_token": the request has "p3", the stub wants "p2""#))
    }

    @Test(arguments: [#"{"name":"DB_PASSWORD","value":"§"}"#, #"[{"op":"add","path":"/pin","value":"§"}]"#])
    func aMissMasksAValueThatItsSiblingNames(json: String) throws {
        let bodies = ["one", "two"].map { json.replacingOccurrences(of: "§", with: $0) }
        #expect(
            try miss(Stub.post("/p").matching(json: bodies[0]), "POST \(api)/p", body: bodies[1])
                .hasSuffix("value: the request has •••, the stub wants •••"))
    }

    @Test func onlyACookieThatIsAPlainPreferenceIsShown() {
        #expect(masked("theme=dark; lang=pt", named: "Cookie") == #""theme=dark; lang=pt""#)
        #expect(masked("theme=dark; uid=7", named: "Cookie") == maskText)
    }

    @Test func aMessageCannotSteerATerminal() throws {
        #expect(
            try Engine(Stubs()).outcome(api + "/\u{1B}[2J\nx").explanation
                == "No stub matches GET \(api)/\\u{1B}[2J\\nx\nThere are no stubs.")
    }

    @Test(arguments: [
        (Stub.get("posts"), #""posts" is not a URL; start it with https:// or http://, or with / for any host"#),
        (.get("ftp://a.test/"), #""ftp://a.test" cannot be stubbed; only http, https, ws and wss can"#),
        (.get("/{a"), #""{a" is no path parameter; write {name}, or %7B and %7D for literal braces"#),
        (.get("/p").status(99), "the status 99 is not from 200 to 599"),
        (
            .get("/p").header("A", "1\r\nB: 2"),
            "the header A holds a line break or a control character; give each value on its own"
        ),
        (.get("/p").header("A B", "1"), #""A B" is not a header name; use letters, digits and "-""#),
        (.get("/p").header("A", String(repeating: "x", count: 70_000)), "over the limit of 64 KiB (65536 bytes)"),
        (
            .get("/p").delay(.seconds(3601)),
            "a delay of 3601 seconds is outside the limit of 0 to 3600; to never answer, hang"
        ),
        (.get("/p").bytesPerSecond(0), "bytesPerSecond must be at least 1"),
        (.get("/p").json("{a}"), #"the JSON body:1:2: expected a key in double quotes, found "a""#),
        (.get("/p").json(Double.nan), "cannot encode Double as JSON"),
        (.get("/p").file("absent.json"), #"there is no file "absent.json" in "#),
        (.get("/p").text("x").hang(), "to send some first, use chunks"),
        (.get("/p").event("x", name: "a\nb"), "an event's name and id cannot hold a line break"),
    ])
    func aBadStubNamesItsLineAndTheCause(stub: Stub, cause: String) {
        let message = thrown { try Engine([stub]) }
        #expect(message.contains(cause))
        #expect(message.contains("(MessageTests.swift:"))
    }

    @Test(arguments: [
        "api_key", "X-Api-Key", "accessToken", "client_secret", "Password", "Set-Cookie", "X-Amz-Signature",
    ])
    func secretNames(name: String) { #expect(NamedField(name).masks("u7Kd93mQx2Lb")) }

    @Test(arguments: ["keyboard", "monkey", "author", "token_type", "passenger", "WWW-Authenticate"])
    func ordinaryNames(name: String) { #expect(!NamedField(name).masks("Ann")) }
}
