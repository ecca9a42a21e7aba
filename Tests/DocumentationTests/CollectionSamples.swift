import SeedbedTesting
import TestSupport

let posts = StubCollection("/posts", items: [Post(id: 1, title: "Hello")])

struct Remark: Codable {
    let id: Int
    var likes: Int
}

let remarks = StubCollection<Remark>("/posts/{postId}/remarks")
    .defaults(["likes": 0, "createdAt": "{{now}}"])
    .filters("author").order("-id").paging(cursor: "after", size: "limit")
    .item(["remark": "{{item}}"]).list(["remarks": "{{items}}", "next": "{{next}}"])
    .link("post", to: posts, by: "postId")

let like = Stub.post("/remarks/{id}/like").respond { request in
    try request.items(in: remarks).respond(with: request.pathParameters["id"]) { $0.likes += 1 }
}

let timeline = StubCollection("/timeline", items: (1...50).map { Post(id: $0, title: "Post \($0)") })
    .order("-id").paging(afterID: "max_id", sinceID: "since_id", size: "limit")
    .route(.list, headers: ["Link": #"<{{nextURL}}>; rel="next""#])

@Suite(PatientTrait())
struct CollectionSamples {
    @Test func showsWhatOthersPost() async throws {
        try await withStubs(Stubs { posts }) { network in
            let stored = try network.items(in: posts)
            try stored.add(json: ["title": "From Ann"])
            #expect(try await PostAPI().posts().map(\.title) == ["Hello", "From Ann"])
            #expect(try stored.count == 2)
        }
    }

    @Test func theTimelinePagesByID() async throws {
        let start = "http://127.0.0.1:9/timeline?limit=1&max_id="
        let url = try #require(URL(string: start + "31"))
        try await withStubs(Stubs { timeline }) { _ in
            let (data, response) = try await Config.urlSession.data(from: url)
            let link = (response as? HTTPURLResponse)?.value(forHTTPHeaderField: "Link")
            #expect(String(lossy: data) == #"[{"id":30,"title":"Post 30"}]"#)
            #expect(link == #"<\#(start)30>; rel="next""#)
        }
    }

    @Test func aRemarkIsLiked() async throws {
        let stubs = Stubs {
            posts
            remarks
            like
        }
        try await withStubs(stubs) { network in
            try network.items(in: remarks).add(json: ["postId": 1])
            let answer = await Config.urlSession.fetch("POST http://127.0.0.1:9/remarks/1/like")
            #expect(answer.contains(#""likes":1"#) && answer.contains(#""post":{"id":1,"title":"Hello"}"#))
        }
    }
}
