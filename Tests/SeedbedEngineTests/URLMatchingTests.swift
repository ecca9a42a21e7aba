import SeedbedEngine
import TestSupport
import Testing

struct URLMatchingTests {
    @Test(arguments: [
        ("https://a.test/p", "HTTPS://A.TEST/p"), ("https://a.test:443/p", "https://a.test/p"),
        ("http://a.test/p", "http://a.test:80/p"), ("https://a.test/p#x", "https://a.test/p#y"),
        ("https://a.test", "https://a.test/"), ("https://a.test?x=1", "https://a.test/?x=1"),
        ("https://a.test/%7Eu%41", "https://a.test/~uA"), ("https://a.test/é", "https://a.test/%C3%A9"),
        ("https://a.test/a%2fb", "https://a.test/a%2Fb"), ("https://a.test/?a=1&b=2", "https://a.test/?b=2&a=1"),
        ("https://a.test/?q=a+b", "https://a.test/?q=a%20b"), ("https://a.test/?q=a=b", "https://a.test/?q=a%3Db"),
        ("https://a.test/?q=a/b", "https://a.test/?%71=a%2Fb"),
        ("https://a.test/user:443", "https://a.test:443/user:443"),
        ("https://a.test/p", "https://user:pw@a.test/p"), ("http://[::1]:80/p", "http://[::1]/p"),
        ("https://bücher.test/", "https://xn--bcher-kva.test/"),
    ])
    func equalURLsMatchBothWays(one: String, other: String) throws {
        #expect(try Engine([.get(one)]).answer(other) == "200")
        #expect(try Engine([.get(other)]).answer(one) == "200")
    }

    @Test(arguments: [
        ("https://a.test/p", "https://a.test/P"), ("https://a.test/p", "https://a.test/p/"),
        ("https://a.test/a%2Fb", "https://a.test/a/b"), ("https://a.test/?q=a%2Bb", "https://a.test/?q=a+b"),
        ("https://a.test/?a=1", "https://a.test/?a=1&b=2"), ("https://a.test/user:443", "https://a.test/user"),
        ("https://a.test/", "http://a.test/"), ("https://a.test:80/", "https://a.test/"),
        ("https://a.test/?a=1&a=2", "https://a.test/?a=2&a=1"),
        ("https://a.test/?a=1%26b=2", "https://a.test/?a=1&b=2"),
        ("https://a.test/?a=%FF", "https://a.test/?a=%FE"),
    ])
    func differentURLsMatchNeitherWay(one: String, other: String) throws {
        #expect(try Engine([.get(one)]).answer(other) == "miss")
        #expect(try Engine([.get(other)]).answer(one) == "miss")
    }

    @Test(arguments: [
        ("/posts/{id}", ["/posts/7", "/posts/a%2Fb"], ["/posts", "/posts/", "/posts/7/likes", "/posts/7?x=1"]),
        ("/img/*.png", ["/img/a.png", "/img/.png"], ["/img/a.jpg", "/img/a/b.png"]),
        ("/a/**", ["/a", "/a/", "/a/b/c"], ["/ab", "/b/a"]),
        ("/**/edit", ["/edit", "/a/edit/edit"], ["/a/edit/b"]),
        ("/a?t=*", ["/a?t=1", "/a?t="], ["/a", "/a?t=1&u=2"]),
        ("/a?*", ["/a", "/a?x=1&y=2"], ["/a/b"]),
        ("/a?x=1&*", ["/a?x=1", "/a?y=2&x=1"], ["/a?x=2", "/a"]),
        ("/%2A/%7Bid%7D", ["/*/{id}", "/%2a/%7bid%7d"], ["/x/7"]),
        ("/*F", ["/aF"], ["/a%2F"]),
    ])
    func patterns(pattern: String, matching: [String], others: [String]) throws {
        let engine = try Engine([.get(pattern)])
        for target in matching { #expect(engine.answer(api + target) == "200", "\(target)") }
        for target in others { #expect(engine.answer(api + target) == "miss", "\(target)") }
    }

    @Test func aWildcardHostIsAnySubdomain() throws {
        let engine = try Engine([.get("https://*.example.com/p")])
        let answers = ["a.example.com", "a.b.example.com", "example.com", "aexample.com", "a.example.com.evil.test"]
            .map { engine.answer("https://\($0)/p") }
        #expect(answers == ["200", "200", "miss", "miss", "miss"])
    }

    @Test func pathParametersAreDecoded() throws {
        let engine = try Engine([.get("/users/{name}/files/{file}.png")])
        _ = engine.answer(api + "/users/J%C3%B6rg/files/a%20b.png")
        #expect(engine.history.entries[0].request.pathParameters == ["name": "Jörg", "file": "a b"])
    }

    /// Each row is a winner and a loser, which must hold in either order of adding.
    @Test(arguments: [
        (Stub.route("/a/b?x=1"), Stub.get(api + "/a/b?*")), (.route("/a/b?*"), .get(api + "/a/*?x=1")),
        (.route("/a/*?x=1"), .get(api + "/a/*?x=*")), (.get("/a/b?x=1"), .route(api + "/a/b?x=1")),
        (.get("/a/b?x=1").matching(header: "H"), .get(api + "/a/b?x=1")), (.get(api + "/a/b?x=1"), .get("/a/b?x=1")),
    ])
    func theMoreSpecificStubWins(winner: Stub, loser: Stub) throws {
        for stubs in [[winner.status(201), loser], [loser, winner.status(201)]] {
            #expect(try Engine(Stubs(stubs)).answer(api + "/a/b?x=1", headers: ["h": "1"]) == "201")
        }
    }

    @Test func theLastOfEqualStubsWinsAndALaterSetBeatsAll() throws {
        let engine = try Engine([.get(api + "/a").status(201), .get(api + "/a").status(202)])
        #expect(engine.answer(api + "/a") == "202")
        let layer = try engine.add([.route("/**?*").error(.notConnectedToInternet)])
        #expect(engine.answer(api + "/a") == "notConnectedToInternet")
        engine.remove(layer: layer)
        #expect(engine.answer(api + "/a") == "202")
    }

    /// With backtracking, neither would end in the life of the machine.
    @Test func hostilePatternsEnd() throws {
        let stars = try Engine([.get("/" + String(repeating: "*a", count: 60) + "b")])
        #expect(stars.answer(api + "/" + String(repeating: "a", count: 500)) == "miss")
        let descents = try Engine([.get(String(repeating: "/**/a", count: 60) + "/b")])
        #expect(descents.answer(api + String(repeating: "/a", count: 300)) == "miss")
    }

    @Test(arguments: 0..<20 as Range<UInt64>)
    func theIndexFindsWhatAScanFinds(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let origins = ["https://a.test", "http://a.test", "https://a.test:8443", "https://x.a.test"]
        let wildOrigins = ["", "https://*.test", "https://*.a.test", "https://*.test:8443"]
        // Some paths straddle the depth at which the tree ends.
        let stem = String(repeating: "/d", count: seed % 4 == 0 ? 63 : 0)
        let stubs = (0..<60).map { _ in
            Stub.route(
                random.pick(["", "GET "]) + random.pick(origins + wildOrigins) + stem
                    + random.text(of: ["/a", "/b", "/*", "/**", "/a*", "/{x}"], count: 1...3)
                    + random.pick(["", "", "?*", "?x=1", "?x=*", "?x=1&y=2", "?y=2&*"]))
        }
        let engine = try Engine(Stubs(stubs))
        for _ in 0..<100 {
            let url =
                random.pick(origins + ["https://b.test", "https://.test", "https://test"]) + stem
                + random.text(of: ["/a", "/b", "/ab", "/"], count: 0...4)
            let request = StubRequest(
                method: random.pick(["GET", "PUT"]), url: url + random.pick(["", "?x=1", "?y=2&x=1", "?x=3"]))
            let scanned = engine.stubs.filter { $0.matcher.matches(ParsedRequest(request)) }.max { $1.outranks($0) }
            #expect(engine.match(request) === scanned, "\(request)")
        }
    }
}
