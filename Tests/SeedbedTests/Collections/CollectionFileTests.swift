import SeedbedTesting
import TestSupport

/// What a stub file's collections answer.
struct CollectionFileTests {
    private typealias Backend = CollectionBackend

    private static let posts = #"{"url": "https://api.example.com/posts", "items": [{"id": 1, "title": "Hello"}]}"#

    private static func numbered(_ count: Int, _ keys: String) -> String {
        let items = (1...count).map { #"{"id": \#($0), "odd": \#($0 % 2 == 1), "rank": \#($0 * 7 % 10)}"# }
        return #"{"url": "/n", "items": [\#(items.joined(separator: ","))], \#(keys)}"#
    }

    @Test func theSixRoutes() throws {
        let ask = try Backend(Self.posts)
        let created = try #require(ask.reply("POST /posts", #"{"title": "{{now}}", "price": 1.50, "no": null}"#))
        #expect((created.status, created.headers.value("Location")) == (201, "/posts/2"))
        #expect(ask("/posts/2") == #"200 {"id":2,"title":"{{now}}","price":1.50,"no":null}"#)
        #expect(
            ask("PATCH /posts/2", #"{"id": 7, "title": null, "a": {"b": 1}}"#)
                == #"200 {"id":2,"price":1.50,"no":null,"a":{"b":1}}"#)
        #expect(ask("PUT /posts/1", #"{"id": 7, "text": "New"}"#) == #"200 {"id":1,"text":"New"}"#)
        #expect(ask.ids("/posts") == "1 2")
        #expect(ask("DELETE /posts/2") == "204")
        #expect(ask("POST /posts", #"{"id": null}"#) == #"201 {"id":3}"#)
        #expect(ask("POST /posts", #"{"id": 10}"#) == #"201 {"id":10}"#)
        #expect(ask("POST /posts", "{}") == #"201 {"id":11}"#)
    }

    @Test func refusalsAreAnswers() throws {
        let ask = try Backend(Self.posts)
        for method in ["GET", "PUT", "PATCH", "DELETE"] {
            #expect(ask("\(method) /posts/9", "{}") == #"404 {"error":"there is no item with the id \"9\""}"#)
        }
        for body in ["", "[]", "{", "1", #"{"id": 1.5}"#, #"{"id": {}}"#] {
            #expect(ask.reply("POST /posts", body)?.status == 400)
        }
        #expect(ask.reply("POST /posts", #"{"id": "1"}"#)?.status == 409)
        #expect(ask.reply("POST /posts", #"{"id": \#(Int.max)}"#)?.status == 201)
        #expect(ask.reply("POST /posts", "{}")?.status == 507)
        #expect(ask("/posts?title=Hello") == "miss")
        #expect(try Backend(Self.posts, beside: #""extraQuery": "allow","#).ids("/posts?title=x") == "1")
    }

    @Test(arguments: [
        (#""7""#, #""8""#), (#""post-009""#, #""post-010""#), (#""hello""#, #""hello-1""#),
        (#""65aa10c4e2b7d93f5c0e81fb""#, #""65aa10c4e2b7d93f5c0e8200""#),
        (#""65aa10c4e2b7d93f5c0e8a99""#, #""65aa10c4e2b7d93f5c0e9000""#),
        (#""E621E1F8-C36C-495A-93FC-0C247A3E6E5F""#, #""00000000-0000-4000-8000-000000000001""#),
    ])
    func aNewIDIsOfTheOthersKind(first: String, next: String) throws {
        let ask = try Backend(#"{"url": "/a", "id": "key", "items": [{"key": \#(first)}]}"#)
        #expect(ask.reply("DELETE /a/" + first.lowercased().filter { $0 != "\"" })?.status == 204)
        #expect(ask("POST /a", "{}") == #"201 {"key":\#(next)}"#)
    }

    @Test func aNestedListWithEnvelopes() throws {
        let ask = try Backend(
            """
            {"url": "/posts/{postId}/comments", "items": [{"id": 1, "postId": 1, "author": "ann"}],
             "defaults": {"likes": 0, "at": "{{now}}"}, "filters": ["author"], "order": "-id", "hidden": "at",
             "item": {"comment": "{{item}}"}, "list": {"items": "{{items}}", "total": "{{total}}", "next": "{{next}}"}}
            """)
        #expect(
            ask("POST /posts/2/comments", #"{"comment": {"postId": 9}}"#)
                == #"201 {"comment":{"id":2,"postId":2,"likes":0}}"#)
        #expect(
            ask.reply("POST /posts/1/comments", #"{"likes": 3}"#)?.headers.value("Location") == "/posts/1/comments/3")
        #expect(ask.ids("/posts/1/comments") == "3 1")
        #expect(ask.ids("/posts/1/comments?author=ann") == "1")
        #expect(ask("/posts/3/comments") == #"200 {"items":[],"total":0,"next":null}"#)
        #expect(ask.reply("/posts/1/comments/2")?.status == 404)
        #expect(ask("PUT /posts/2/comments/2", "{}") == #"200 {"comment":{"id":2,"postId":2}}"#)
    }

    @Test(arguments: ["page", "offset", "cursor"], ["", "&sort=-rank", "&odd=true"])
    func pagesCoverTheList(kind: String, query: String) throws {
        let ask = try Backend(
            Self.numbered(
                1200,
                #""paging": {"\#(kind)": "p", "size": "n[s]"}, "sort": "sort", "filters": "odd", "#
                    + #""list": {"items": "{{items}}", "next": "/n?p={{next}}"}"#))
        var (seen, next) = ([String](), Optional("/n?"))
        while let url = next {
            seen.append(ask.ids(url + "&n%5Bs%5D=250" + query))
            next = ask.json(url + "&n%5Bs%5D=250" + query)["next"]?.string
        }
        var expected = (1...1200).filter { query != "&odd=true" || $0 % 2 == 1 }
        if query == "&sort=-rank" { expected.sort { ($1 * 7 % 10, $0) < ($0 * 7 % 10, $1) } }
        #expect(seen.joined(separator: " ") == expected.map(String.init).joined(separator: " "))
        #expect(ask.json("/n")["items"]?.elements?.count == 20)
        for bad in ["n[s]=0", "n[s]=-1", "n[s]=x", "n[s]=99999999999999999999", "p=-1", "p=WzFd"] {
            #expect(ask.reply("/n?" + bad)?.status == 400)
        }
    }

    @Test func theNextURLKeepsTheQueryAndEndsWithTheList() throws {
        let ask = try Backend(
            Self.numbered(
                3,
                #""filters": "odd", "paging": {"page": "p", "defaultSize": 1}, "list": {"items": "{{items}}", "links?": {"next": "{{nextURL}}"}}"#
            ))
        #expect(ask.json("/n?p=1&odd=true")[path: "links.next"]?.string == "https://api.example.com/n?odd=true&p=2")
        #expect(ask.json("/n?p=2&odd=true").members?.map(\.key) == ["items"])
    }

    @Test func aCursorHoldsWhileItemsComeAndGo() throws {
        let ask = try Backend(
            Self.numbered(
                600,
                #""order": "-id", "paging": {"cursor": "after", "defaultSize": 2}, "list": {"items": "{{items}}", "next": "{{next}}"}"#
            ))
        let cursor = try #require(ask.json("/n")["next"]?.string)
        _ = ask("POST /n", "{}")
        for id in 4...599 { #expect(ask("DELETE /n/\(id)") == "204") }
        #expect(ask.ids("/n?after=" + cursor) == "3 2")
        #expect(ask.ids("/n") == "601 600")
    }

    @Test func aLinkFollowsChangesAndEndsInACycle() throws {
        let ask = try Backend(
            """
            {"url": "/posts", "items": [{"id": 1, "by": "ann"}], "links": {"author": {"url": "/users", "by": "by"}},
             "filters": {"city": "author.city"}},
            {"url": "/users", "id": "name", "hidden": ["pin"], "links": {"best": "/posts"},
             "items": [{"name": "ann", "pin": 1, "best": [1, 2]}]}
            """)
        _ = ask("PATCH /users/ann", #"{"city": "Oslo"}"#)
        #expect(
            ask("/posts/1")
                == #"200 {"id":1,"by":"ann","author":{"name":"ann","best":[{"id":1,"by":"ann"}],"city":"Oslo"}}"#)
        #expect((ask.ids("/posts?city=Oslo"), ask.ids("/posts?city=Rome")) == ("1", ""))
        _ = ask("DELETE /users/ann")
        #expect(ask.json("/posts/1")["author"] == .null)
    }

    @Test func routesOfItsOwn() throws {
        let ask = try Backend(
            """
            {"url": "/calls.json", "only": "list", "defaults": {"seconds": 0}, "errors": {"404": {"why": "{{message}}"}},
             "routes": [{"does": "create", "status": 202, "form": {"To": "to", "Seconds": "seconds"}},
                        {"does": "list", "headers": {"X-Total-Count": "{{total}}"}},
                        {"does": "read", "request": "GET /calls/{sid}.json", "errors": {"404": false}},
                        {"does": "merge", "request": "POST /calls/{sid}.json", "json": {"ok": "{{item.id}}"}}]}
            """)
        let created = try #require(ask.reply("POST /calls.json", "To=1&Seconds=2"))
        #expect((created.status, created.headers.value("Location")) == (202, "/calls/1.json"))
        #expect(ask("POST /calls/1.json", #"{"note": null}"#) == #"200 {"ok":1}"#)
        #expect(ask("/calls/1.json") == #"200 {"id":1,"to":"1","seconds":2,"note":null}"#)
        #expect(ask.reply("/calls.json")?.headers.value("X-Total-Count") == "1")
        #expect((ask("/calls/2.json"), ask("DELETE /calls.json/1")) == ("404", "miss"))
        #expect(ask.json("POST /calls/2.json", "{}")["why"] != nil)
    }

    @Test func rulesThenStubsThenCollectionsThenFallbacks() throws {
        let ask = try Backend(
            Self.posts,
            beside: """
                "rules": [{"request": "PUT /**", "response": {"status": 503}}, {"response": {"delay": 2}}],
                "stubs": [{"request": "DELETE /**", "response": {"status": 403}},
                          {"request": "/posts?*", "fallback": true, "response": {"text": "fallback"}}],
                """)
        #expect(
            [ask("PUT /posts/1", "{}"), ask("DELETE /posts/1"), ask("/posts?a=1")] == ["503", "403", "200 fallback"])
        #expect((ask.ids("/posts"), ask.reply("/posts")?.delay) == ("1", 2))
    }

    @Test(arguments: [
        (
            #"{"url": "/a", "items": [{"id": 1},\#n{"id": "1"}]}"#,
            #"stubs.json:2:1: collections[0].items[1]: two items have the id "1""#
        ),
        (#"{"url": "/a", "items": [{"_id": 1}]}"#, #"whose id, "id", is text"#),
        (
            #"{"url": "/a",\#n"list": {"a": "{{total}}"}}"#,
            #"stubs.json:2:9: collections[0].list: the envelope has no "{{items}}""#
        ),
        (#"{"url": "/a", "item": {"a": "{{itme}}"}}"#, "did you mean {{item}}?"),
        (#"{"url": "/a/{b}/c"},\#n{"url": "/a/{d}/c"}"#, "(stubs.json:2) are on one URL"),
        (#"{"url": "/a", "links": {"b": "/b"}}"#, #"links to "/b", which is no collection's URL"#),
        (#"{"url": "/a", "paging": {"page": "p", "cursor": "c"}}"#, #"give "page" or "cursor", not both"#),
        (#"{"url": "/a", "sort": "s", "filters": ["s"]}"#, "a query item has two meanings"),
        (#"{"url": "/a", "defaults": {"a": "{{nwo}}"}}"#, "is no placeholder"),
        (#"{"url": "/a/{id}/b"}"#, "would be the items' own id"), (#"{"url": "/a?b=1"}"#, "has no query"),
        (#"{"url": "/a", "linkDepth": 6}"#, "from 1 to 5 deep"),
        (#"{"url": "/a", "paging": {"page": "p", "firstPage": 2}}"#, "the first page is 0 or 1"),
        (#"{"url": "/a", "paging": {"sinceID": "s"}}"#, #"go with "afterID""#),
        (#"{"url": "/a", "single": true}"#, "has just one item"),
        (#"{"items": []}"#, #"the key "url" is missing"#),
    ])
    func aMistakeIsAnErrorAtItsLine(text: String, message: String) {
        do {
            _ = try Backend(text)
            Issue.record("It was accepted.")
        } catch {
            #expect("\(error)".contains(message), "\(error)")
        }
    }

    @Test func racingWritesLoseNothing() throws {
        let ask = try Backend(#"{"url": "/n"}"#)
        DispatchQueue.concurrentPerform(iterations: 8) { thread in
            for index in 0..<1250 { _ = ask("POST /n", #"{"mark": \#(thread * 1250 + index)}"#) }
        }
        let items = ask.json("/n").elements ?? []
        #expect(items.compactMap { $0["id"]?.scalarText } == (1...10_000).map(String.init))
        #expect(Set(items.compactMap { $0["mark"]?.scalarText }).count == 10_000)
    }
}
