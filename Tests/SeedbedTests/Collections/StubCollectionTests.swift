import SeedbedTesting
import TestSupport

/// Collections in Swift, wherever the stubs are.
@Suite(.serialized)
struct StubCollectionTests {
    struct Post: Codable, Equatable {
        var id: Int
        var title: String
        var likes = 0
    }

    private let url = "http://127.0.0.1:9/posts"
    private let posts = StubCollection("/posts", items: [Post(id: 1, title: "Hello")]).defaults(["likes": 0])

    @Test(arguments: ClientDoor.allCases)
    func seedsCarryACollectionAndStartAfresh(door: ClientDoor) async throws {
        let stubs = Stubs(unmatched: .fail) { posts.item(["post": "{{item}}"]) }.allowingExtraQuery()
        let text = try SeedEncoder.fileText(for: stubs) { SeedEncoder.exactBody($1) }
        for seeds in [try SeedEncoder.variables(for: stubs), ["SEEDBED_STUBS": text]] {
            let session = door.session(in: Launch(seeds: seeds))
            let created = #"{"post":{"id":2,"title":"é","likes":0}}"#
            #expect(await session.fetch("POST \(url)", body: #"{"title": "é"}"#) == "201 " + created)
            #expect(await session.fetch("\(url)/2?a=1") == "200 " + created)
        }
    }

    @Test(arguments: [StubPlace.scope, .live], ClientDoor.allCases)
    func aTestAndAClosureChangeTheItems(place: StubPlace, door: ClientDoor) async throws {
        let stubs = Stubs(unmatched: .fail) {
            posts
            Stub.post("/posts/{id}/like").respond { [posts] request in
                try request.items(in: posts).respond(with: request.pathParameters["id"]) { $0.likes += 1 }
            }
        }
        try await place.run(stubs, door: door) { session, network in
            let stored = try network.items(in: posts)
            _ = await session.fetch("PATCH \(url)/1", body: #"{"price": 1.50}"#)
            #expect(
                await session.fetch("POST \(url)/1/like") == #"200 {"id":1,"likes":1,"title":"Hello","price":1.50}"#)
            #expect(await session.fetch("POST \(url)/9/like").hasPrefix("404 "))
            #expect(try stored.add(json: ["title": "Other"]) == Post(id: 2, title: "Other"))
            try stored.update(2) { ($0.id, $0.title) = (5, "Changed") }
            try stored.remove(1)
            #expect(await session.fetch(url) == #"200 [{"id":2,"title":"Changed","likes":0}]"#)
            #expect(throws: SeedbedError.self) { try stored.add(Post(id: 2, title: "")) }
            #expect(throws: SeedbedError.self) { try stored.remove(1) }
            #expect(throws: SeedbedError.self) {
                try stored.replace(with: [Post(id: 3, title: ""), Post(id: 3, title: "")])
            }
            #expect(try stored[2]?.title == "Changed")
            #expect(network.unusedStubs.isEmpty)
            network.reset()
            #expect(try stored.all == [Post(id: 1, title: "Hello")])
        }
    }

    @Test func racingUpdatesAreAtomic() throws {
        try withStubs(Stubs { posts }) { network in
            let stored = try network.items(in: posts)
            DispatchQueue.concurrentPerform(iterations: 1000) { _ in _ = try? stored.update(1) { $0.likes += 1 } }
            #expect(try stored[1]?.likes == 1000)
        }
    }

    @Test func theModelAndTheSetsEncoderDecideKinds() async throws {
        struct Note: Codable, Identifiable {
            let id: UUID
            let madeAt: Date
        }
        let notes = StubCollection<Note>("/posts").defaults(["made_at": Date(timeIntervalSince1970: 0)])
        let encoder = JSONEncoder()
        (encoder.dateEncodingStrategy, encoder.keyEncodingStrategy) = (.iso8601, .convertToSnakeCase)
        try await withStubs(Stubs(encoder: encoder) { notes }) { network in
            #expect(
                await Config.urlSession.fetch("POST \(url)", body: "{}")
                    == #"201 {"id":"00000000-0000-4000-8000-000000000001","made_at":"1970-01-01T00:00:00Z"}"#)
            let stored = try network.items(in: notes).all
            #expect(stored.map(\.madeAt) == [Date(timeIntervalSince1970: 0)])
        }
    }

    @Test func aFixedNowDatesWhatTheTestAdds() throws {
        let notes = StubCollection<[String: String]>("/notes").defaults(["id": "a-1", "at": "{{now}}"])
        try withStubs(Stubs { notes }.fixingNow(at: Date(timeIntervalSince1970: 0))) { network in
            let added = try network.items(in: notes).add(json: [:])
            #expect(added == ["id": "a-1", "at": "1970-01-01T00:00:00Z"])
        }
    }

    @Test func whatTheTypeCannotDecodeIsRefusedAndFailsTheTest() async throws {
        let posts = StubCollection("/posts", items: [Post(id: 1, title: "Hello")], line: 7).defaults(["likes": 0])
        let failures = try await CaughtFailures.of {
            try await withStubs(Stubs { posts }) { network in
                #expect(await Config.urlSession.fetch("POST \(url)", body: #"{"titel": 5}"#).hasPrefix("400 "))
                #expect(await Config.urlSession.fetch("PATCH \(url)/1", body: #"{"likes": "x"}"#).hasPrefix("400 "))
                let stored = try network.items(in: posts).all
                #expect(stored == [Post(id: 1, title: "Hello")])
            }
        }
        let start = "The collection /posts (StubCollectionTests.swift:7) refused"
        let fix = "if the request is right, give the collection defaults or a decoder."
        #expect(
            failures.map(\.message) == [
                "\(start) POST \(url): the item is no Post, as $.title is missing; \(fix)",
                "\(start) PATCH \(url)/1: the item is no Post, as $.likes is no Int; \(fix)",
            ])
        #expect(failures.map(\.site.line) == [7, 7])
    }

    @Test func aLinkToNothingFailsTheTestIfTheModelNeedsTheItem() async throws {
        struct Reply: Codable {
            let id: Int
            var post: Post
        }
        let replies = StubCollection("/replies", items: [Reply(id: 1, post: Post(id: 5, title: "Gone"))])
        let url = "http://127.0.0.1:9/replies"
        let failures = try await CaughtFailures.of {
            let stubs = Stubs {
                posts
                replies.link("post", to: posts)
            }
            try await withStubs(stubs) { _ in
                #expect(await Config.urlSession.fetch(url) == #"200 [{"id":1,"post":null}]"#)
                let ghost = #"{"post": {"id": 9, "title": "Ghost", "likes": 0}}"#
                #expect(await Config.urlSession.fetch("POST \(url)", body: ghost).hasPrefix("400 "))
            }
        }
        #expect(failures.count == 2)
        for (failure, id) in zip(failures, [5, 9]) {
            #expect(failure.message.contains("its post is \"\(id)\", which the collection /posts"))
        }
    }

    @Test func anUpdateCanPutInAnotherLinkedItem() throws {
        struct Reply: Codable {
            let id: Int
            var postId: Int
            var post: Post?
        }
        let posts = StubCollection("/posts", items: [Post(id: 1, title: "One"), Post(id: 2, title: "Two")])
        let replies = StubCollection("/replies", items: [Reply(id: 1, postId: 1)]).link("post", to: posts, by: "postId")
        let stubs = Stubs {
            posts
            replies
        }
        try withStubs(stubs) { network in
            let reply = try network.items(in: replies).update(1) { $0.post = Post(id: 2, title: "Two") }
            #expect(reply.postId == 2 && reply.post?.title == "Two")
        }
    }

    @Test func theFirstIDIsOfAKindThatTheModelDecodes() throws {
        struct Tag<ID: Codable>: Codable {
            let id: ID
        }
        let (named, unique) = (StubCollection<Tag<String>>("/named"), StubCollection<Tag<UUID>>("/unique"))
        let stubs = Stubs {
            named
            unique
        }
        try withStubs(stubs) { network in
            let names = try (0..<2).map { _ in try network.items(in: named).add(json: [:]).id }
            let uuids = try (0..<2).map { _ in try network.items(in: unique).add(json: [:]).id }
            #expect(names == ["1", "2"] && Set(uuids).count == 2)
        }
    }

    @Test func aModelMayHoldTheLinkedItemAndADate() throws {
        struct Reply: Codable {
            let id: Int
            var post: Post
            var at: Date?
        }
        let (first, second) = (Post(id: 1, title: "One"), Post(id: 2, title: "Two"))
        let posts = StubCollection("/posts", items: [first, second])
        let replies = StubCollection("/replies", items: [Reply(id: 1, post: first)]).defaults(["at": "{{now}}"])
            .link("post", to: posts, by: "postId").route(.list, "GET /posts/{postId}/replies")
        let ask = try CollectionBackend(
            Stubs {
                posts
                replies
            })
        #expect(ask.reply("POST /replies", #"{"postId": 2}"#)?.status == 201)
        #expect([ask.ids("/posts/1/replies"), ask.ids("/posts/2/replies")] == ["1", "2"])
        try StoredItems(replies, in: ask.engine).update(2) { $0.post = first }
        #expect(ask.ids("/posts/1/replies") == "1 2")
    }

    @Test func aSortMayNameAFieldThatIsNilInEachItem() throws {
        struct Chore: Codable {
            let id: Int
            var due: Date?
        }
        let ask = try CollectionBackend(Stubs { StubCollection("/chores", items: [Chore(id: 1)]).sort("sort") })
        #expect([ask.ids("/chores?sort=due"), ask.ids("/chores?sort=newest")] == ["1", "status 400"])
    }

    @Test func aMistakeNamesItsLine() {
        let stubs = Stubs { StubCollection<Post>("/posts", line: 7).list(["posts": []]) }
        let error = SeedbedError.invalid(
            #"the collection at StubCollectionTests.swift:7: the envelope has no "{{items}}"; add it"#)
        #expect(throws: error) { try withStubs(stubs) {} }
        #expect(throws: error) { try SeedEncoder.variables(for: stubs) }
    }

    /// Its only requests are to the two servers that it starts.
    @Test(.stubs(Stubs(unmatched: .network)))
    func theServerItsControlAPIAndItsPage() async throws {
        let stubs = Stubs { posts }
        let server = try StubServer(stubs)
        defer { server.stop() }
        let page = TrafficPage(title: "")
        let control = try ControlServer(ControlAPI(network: server.network, page: page) { stubs })
        let session = URLSession(configuration: .ephemeral)
        func ask(_ method: String, _ route: String, _ body: String? = nil) async -> String {
            await session.fetch("\(method) \(control.url)\(route)", body: body)
        }
        #expect(
            await ask(
                "PUT", "collections/posts",
                #"[{"id": 4, "title": "", "likes": 0, "password": "hunter2-hunter2", "n": "mark"}]"#)
                == "204")
        let five = #"{"id": 5, "title": "", "likes": 0}"#
        #expect(await ask("PUT", "collections/posts", "[\(five), \(five)]").hasPrefix("400 two items"))
        #expect(await ask("PUT", "collections/posts", #"[{"id": 5}]"#).hasPrefix("400 the item is no Post"))
        #expect(await ask("GET", "collections/other").hasPrefix("404"))
        let html = String(lossy: page.html(of: server.network))
        #expect(html.contains(#"\"n\":\"mark\""#) && !html.contains("hunter2"))
        #expect(
            await session.fetch("POST \(server.url)/posts", body: #"{"title": ""}"#)
                == #"201 {"id":5,"title":"","likes":0}"#)
        #expect(await ask("POST", "reset") == "204")
        #expect(
            await ask("GET", "collections")
                == #"200 [{"url":"/posts","items":[{"id":1,"likes":0,"title":"Hello"}]}]"#)
        withExtendedLifetime(control) {}
    }
}
