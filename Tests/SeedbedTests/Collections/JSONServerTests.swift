import SeedbedTesting
import TestSupport

/// json-server's `db.json`.
struct JSONServerTests {
    private static let database = """
        "posts": [{"id": 1, "title": "Hello", "views": 100, "by": {"name": "ann"}, "tags": ["a", "b"]},
                  {"id": 2, "title": "world", "views": 20, "by": {"name": "bo"}}, {"id": 3, "title": "Hello again"}],
        "comments": [{"id": "1", "postId": 1}, {"id": "2", "postId": 2}, {"id": "3", "postId": 1}],
        "replies": [{"commentId": "3"}], "profile": {"name": "ann"}, "colours": ["red"]
        """

    private func input(_ text: String, name: String = "data.json") -> StubInput {
        StubInput(text: Data(text.utf8), name: name)
    }

    private func backend(_ start: String = "") throws -> CollectionBackend {
        try CollectionBackend(input("{\(start)\(Self.database)}").stubs())
    }

    @Test(arguments: [
        ("", "1 2 3"), ("id=1&id=3", "1 3"), ("by.name=bo", "2"), ("tags%5B1%5D=b", "1"), ("views_gte=21", "1"),
        ("views_lte=20", "2"), ("views:gt=20", "1"), ("views_lt=100", "2"), ("id_ne=1&id_ne=2", "3"),
        ("id:in=2,3", "2 3"),
        ("title_like=%5Ehel", "1 3"), ("q=ANN", "1"), ("api_key=1&_=2", "1 2 3"), ("_sort=views", "2 1 3"),
        ("_sort=views&_order=DESC", "3 1 2"), ("_sort=-id", "3 2 1"), ("_start=1&_end=2", "2"),
        ("_start=1&_limit=5", "2 3"),
        ("_limit=1", "1"), ("_page=2&_limit=2", "3"), ("_page=9", ""),
    ])
    func aListIsFilteredSortedAndPaged(query: String, ids: String) throws {
        #expect(try backend().ids("/posts?" + query) == ids)
    }

    @Test(arguments: [
        "_sort=nothing", "_sort=id&_order=down", "_page=x", "_start=1", "views_gte=many", "views_between=1",
        "title_like=(",
        "_embed=nothing", "_expand=nothing", "_where=1", "views%5Bgt%5D=1",
    ])
    func whatCannotBeReadIsRefused(query: String) throws {
        #expect(try backend().ids("/posts?" + query) == "status 400")
    }

    @Test func aPageTellsOfTheOthers() throws {
        let ask = try backend()
        let headers = try #require(ask.reply("/posts?_page=1&_limit=2")).headers
        let url = "https://api.example.com/posts?_limit=2&_page="
        #expect(headers.value("X-Total-Count") == "3")
        #expect(headers.value("Link") == #"<\#(url)1>; rel="first", <\#(url)2>; rel="next", <\#(url)2>; rel="last""#)
        #expect(
            ask("/comments?_page=2&_per_page=2")
                == #"200 {"first":1,"prev":1,"next":null,"last":2,"pages":2,"items":3,"data":[{"id":"3","postId":1}]}"#)
    }

    @Test func listsAreRelatedByTheirNames() throws {
        let ask = try backend()
        #expect(ask.ids("/posts/1/comments?_sort=-id") == "3 1")
        #expect(ask("POST /posts/3/comments", "{}") == #"201 {"id":"4","postId":3}"#)
        #expect(
            ask("/posts/3?_embed=comments") == #"200 {"id":3,"title":"Hello again","comments":[{"id":"4","postId":3}]}"#
        )
        for item in ["_expand", "_embed"] {
            #expect(
                ask("/comments?id=4&\(item)=post")
                    == #"200 [{"id":"4","postId":3,"post":{"id":3,"title":"Hello again"}}]"#)
        }
        #expect(ask.ids("/replies") == "1")
        #expect([ask("DELETE /posts/1"), ask("/posts/1")] == ["200 {}", "404 {}"])
        #expect([ask.ids("/comments"), ask.ids("/replies")] == ["2 4", ""])
    }

    @Test func aFileOfVersion1DeletesAndPagesAsThatDoes() throws {
        let ask = try backend(#""$schema": "./node_modules/json-server/schema.json","#)
        #expect(ask.json("/posts?_page=1")["pages"] == .integer(1))
        #expect(ask.json("DELETE /posts/2")["title"] == .string("world"))
        ask("DELETE /posts/1?_dependent=comments")
        #expect(ask("/comments") == #"200 [{"id":"2","postId":null}]"#)
    }

    @Test func writesAlsoAfterAnImport() throws {
        let text = try SeedEncoder.fileText(for: input("{\(Self.database)}").stubs()) { SeedEncoder.exactBody($1) }
        for ask in [try backend(), try CollectionBackend(input(text, name: "db.json").stubs())] {
            #expect(
                ask("PATCH /posts/2", #"{"by": {"age": 1}, "views": null}"#)
                    == #"200 {"id":2,"title":"world","views":null,"by":{"age":1}}"#)
            #expect(ask("PATCH /profile", #"{"id": 5}"#) == #"200 {"name":"ann","id":5}"#)
            #expect([ask("POST /profile", #"{"a": 1}"#), ask("/profile")] == [#"201 {"a":1}"#, #"200 {"a":1}"#])
            #expect(ask("/colours") == #"200 ["red"]"#)
        }
    }

    @Test func anIDMayHaveAPoint() throws {
        let ask = try CollectionBackend(input(#"{"as": [{"id": 1.0}], "bs": [{"id": 2.0, "aId": 1.0}]}"#).stubs())
        #expect(ask("/as/1?_embed=bs") == #"200 {"id":1,"bs":[{"id":2,"aId":1}]}"#)
        #expect(
            thrown { try input(#"{"as": [{"id": 1.5}]}"#).stubs() }.hasPrefix("data.json:1:9: as[0]: an id is text"))
    }

    @Test func itIsToldFromOtherFiles() {
        func isDatabase(_ text: String, name: String = "data.json") -> Bool {
            input(text, name: name).format?.name == "json-server's database"
        }
        #expect(isDatabase(#"{"posts": []}"#) && isDatabase(#"{"roles": [{"id": 1}], "collections": [{"id": 1}]}"#))
        #expect(isDatabase(#"{"item": [], "log": []}"#, name: "db.json"))
        for text in ["{}", #"{"stubs": []}"#, #"{"collections": [{"url": "/a", "id": "key"}]}"#, #"{"log": {}}"#] {
            #expect(!isDatabase(text) && !isDatabase(text, name: "db.json"))
        }
        #expect(!isDatabase(#"{"stub": []}"#) && !isDatabase(#"{"mocks": [{"request": "/a"}]}"#))
        #expect(
            thrown { try input(#"{"a": [{"id": 1},\#n{"id": "1"}]}"#).stubs() }
                == #"data.json:2:1: a[1]: two items have the id "1"; change one"#)
    }
}
