import SeedbedHost
import TestSupport

/// What a collection's requests cost among many items, beside few items and a canned stub; and racing writes.
enum Collections {
    private struct Post: Codable {
        let id: Int
        let title: String
    }

    private static let url = "http://127.0.0.1:9/posts"

    static func run() async throws {
        let places = 0..<1000
        func id(_ place: Int, among count: Int) -> Int { place * 7919 % count + 1 }
        let kinds: [(name: String, requests: (_ count: Int) -> [URLRequest])] = [
            ("Reading an item", { count in places.map { request("GET", "/\(id($0, among: count))") } }),
            (
                "Changing an item",
                { count in places.map { request("PATCH", "/\(id($0, among: count))", #"{"title":"New"}"#) } }
            ),
            (
                "Deleting or creating an item",
                { count in
                    places.prefix(500).map { id($0, among: count) }.flatMap {
                        [request("DELETE", "/\($0)"), request("POST", "", #"{"id":\#($0),"title":"New"}"#)]
                    }
                }
            ),
            ("Reading a page of 20", { count in places.map { request("GET", "?page=\(id($0, among: count / 20))") } }),
        ]
        func scope(_ stubs: Stubs) throws -> Scope {
            try StubScope(stubs, reach: .task, site: CallSite(#filePath, #line)).scope
        }
        let canned = try scope([.route(url + "/**?*").json(Post(id: 1, title: "Post 1"))])
        let (few, many) = try (scope(posts(100)), scope(posts(100_000)))
        for (name, requests) in kinds {
            let result = try await Rounds(
                Report.isRelease ? 21 : 3,
                [
                    ("canned", time(requests(100), in: canned)), ("few", time(requests(100), in: few)),
                    ("many", time(requests(100_000), in: many)),
                ])
            for (base, label, limit) in [("few", "100 items", Limit.sameCost), ("canned", "a canned stub", 10)] {
                let ratio = result.ratio("many", to: base)
                let figure =
                    "\(fixed(result.median("many") * 1e6, 1)) µs, \(fixed(ratio)) × \(fixed(result.median(base) * 1e6, 1)) µs"
                Report.row("\(name) among 100,000, against \(label)", figure, ratio, atMost: limit)
            }
        }
        try await links()
        try await race()
    }

    /// Five collections that link to each other and back, read as one list that is filtered and sorted through a link.
    private static func links() async throws {
        func scope(_ count: Int) throws -> Scope {
            func items(_ count: Int, _ fields: (Int) -> String) -> String {
                (0..<count).map { #"{"id": \#($0), "name": "Item \#($0 * 7919 % count)", \#(fields($0))}"# }.joined(
                    separator: ",")
            }
            /// The ten items of a larger collection that belong to this one.
            func ten(_ id: Int) -> [Int] { Array(id * 10..<id * 10 + 10) }
            let text = """
                {"collections": [
                  {"url": "/posts", "sort": "sort", "filters": ["author.active"],
                   "links": {"author": "/users", "tag": "/tags", "comments": "/comments"},
                   "items": [\(items(count) { #""author": \#($0 / 10), "tag": \#($0 / 10), "comments": [\#($0)]"# })]},
                  {"url": "/comments", "links": {"post": "/posts", "author": "/users"},
                   "items": [\(items(count) { #""post": \#($0), "author": \#($0 / 10)"# })]},
                  {"url": "/users", "links": {"posts": "/posts", "team": "/teams"},
                   "items": [\(items(count / 10) { #""active": true, "posts": \#(ten($0)), "team": \#($0 / 10)"# })]},
                  {"url": "/tags", "links": {"posts": "/posts"}, "items": [\(items(count / 10) { #""posts": \#(ten($0))"# })]},
                  {"url": "/teams", "links": {"members": "/users"},
                   "items": [\(items(count / 100) { #""members": \#(ten($0))"# })]}]}
                """
            let stubs = try StubFile.parse(Data(text.utf8), name: "links.json", folder: nil)
            return try StubScope(stubs, reach: .task, site: CallSite(#filePath, #line)).scope
        }
        let list = [request("GET", "?author.active=true&sort=author.name")]
        let result = try await Rounds(
            Report.isRelease ? 21 : 3, [("few", time(list, in: scope(300))), ("many", time(list, in: scope(3000)))])
        let ratio = result.ratio("many", to: "few")
        let figure =
            "\(fixed(result.median("many") * 1e3, 1)) ms, \(fixed(ratio)) × \(fixed(result.median("few") * 1e3, 1)) ms"
        Report.row("Listing 3,000 linked items, against 300", figure, ratio, atMost: Limit.tenfoldGrowth)
    }

    private static func race() async throws {
        let posts = StubCollection<Post>(url)
        let stored = try await withStubs(Stubs { posts }) { network in
            try await withThrowingTaskGroup(of: Void.self) { group in
                for index in 0..<10_000 {
                    group.addTask {
                        _ = try await Config.urlSession.data(for: request("POST", "", #"{"title":"\#(index)"}"#))
                    }
                }
                try await group.waitForAll()
            }
            return try network.items(in: posts).all
        }
        let lost = 10_000 - min(Set(stored.map(\.id)).count, Set(stored.map(\.title)).count)
        Report.row("10,000 racing writes", "\(lost) lost or with a shared id", Double(lost), atMost: 0)
    }

    private static func posts(_ count: Int) -> Stubs {
        Stubs(unmatched: .fail) {
            StubCollection(url, items: (1...count).map { Post(id: $0, title: "Post \($0)") }).paging(page: "page")
                .list(["posts": "{{items}}", "total": "{{total}}", "next": "{{next}}"])
        }
    }

    private static func request(_ method: String, _ rest: String, _ body: String? = nil) -> URLRequest {
        var request = URLRequest(url: URL(string: url + rest)!)
        (request.httpMethod, request.httpBody) = (method, body.map { Data($0.utf8) })
        return request
    }

    private static func time(_ requests: [URLRequest], in scope: Scope) -> () async throws -> Double {
        {
            try await Scope.$current.withValue(scope) {
                try await seconds { for request in requests { _ = try await Config.urlSession.data(for: request) } }
                    / Double(requests.count)
            }
        }
    }
}
