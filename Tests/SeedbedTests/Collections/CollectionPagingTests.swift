import SeedbedTesting
import TestSupport

/// Which items a list gives.
struct CollectionPagingTests {
    private func backend(_ keys: String) throws -> CollectionBackend {
        let items = (1...12).map { #"{"id": "\#($0)", "n": \#($0 % 3), "odd": \#($0 % 2 == 1), "by": {"a": 1}}"# }
        return try CollectionBackend(
            #"{"url": "/n", "items": [\#(items.joined(separator: ","))], "list": {"items": "{{items}}", "next": "{{next}}"}, \#(keys)}"#
        )
    }

    @Test func pagesFromZero() throws {
        let ask = try backend(#""paging": {"page": "p", "firstPage": 0, "defaultSize": 2}"#)
        #expect(["", "?p=0", "?p=1", "?p=-1"].map { ask.ids("/n" + $0) } == ["1 2", "1 2", "3 4", "status 400"])
        #expect(ask.json("/n")["next"] == .integer(1))
    }

    @Test(arguments: [
        ("", "12 11 10"), ("max_id=10", "9 8 7"), ("max_id=99", "12 11 10"), ("max_id=1", ""), ("min_id=2", "5 4 3"),
        ("since_id=2", "12 11 10"), ("since_id=11", "12"), ("max_id=6&since_id=3", "5 4"), ("max_id=6&min_id=3", "5 4"),
        ("max_id=3&min_id=6", ""), ("max_id=1&max_id=2", "status 400"),
    ])
    func pagesByID(query: String, ids: String) throws {
        let ask = try backend(
            #""order": "-id", "paging": {"afterID": "max_id", "beforeID": "min_id", "sinceID": "since_id", "defaultSize": 3}"#
        )
        #expect(ask.ids("/n?" + query) == ids)
    }

    @Test func aPageFollowsADeletedItemButNoUnknownOne() throws {
        let ask = try backend(#""order": "n", "paging": {"afterID": "after", "defaultSize": 2}"#)
        #expect(ask.json("/n")["next"] == .string("6"))
        ask("DELETE /n/6")
        #expect([ask.ids("/n?after=6"), ask.ids("/n?after=99")] == ["9 12", "status 400"])
    }

    @Test func aCursorHoldsWhenTheItemsArePutBack() throws {
        let ask = try backend(#""paging": {"cursor": "c", "defaultSize": 2}"#)
        let next = "/n?c=" + (ask.json("/n")["next"]?.string ?? "")
        try ask.replaceItems(at: "/n") { $0 }
        #expect(ask.ids(next) == "3 4")
        try ask.replaceItems(at: "/n") { [.fields(["id": .string("new")])] + $0 }
        #expect([ask.ids("/n"), ask.ids(next)] == ["new 1", "3 4"])
    }

    @Test(arguments: [
        "sort=n,desc", "sort=n+desc", "sort=n:desc", "sort=n.desc", "sort=n&sort=asc", "sort=newest", "sort=-",
        "sort=by",
        "n=one", "n=1,2", "n=", "odd=maybe", "by=1",
    ])
    func whatCannotBeReadIsRefused(query: String) throws {
        #expect(try backend(#""sort": "sort", "filters": ["n", "odd", "by"]"#).ids("/n?" + query) == "status 400")
    }

    @Test func whatCanBeReadIs() throws {
        let ask = try backend(#""sort": "sort", "filters": ["n", "odd"], "defaults": {"due": null}"#)
        let queries = ["n=0&odd=1", "n=0.0&sort=odd&sort=-id", "n=0&sort=due", "n=0&sort=%2Bby.a"]
        #expect(queries.map { ask.ids("/n?" + $0) } == ["3 9", "12 6 9 3", "3 6 9 12", "3 6 9 12"])
    }
}
