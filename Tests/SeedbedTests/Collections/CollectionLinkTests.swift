import SeedbedTesting
import TestSupport

/// Filters, orders and nested lists see a link as the answer shows it.
struct CollectionLinkTests {
    private static let cooks = #"""
        {"url": "/cooks", "hidden": "pin", "items": [{"id": 1, "name": "Zora", "pin": 7}, {"id": 2, "name": "Abel"}]}
        """#

    @Test(arguments: [
        (#""cook": 1"#, #""cook": 2"#, "cook"), (#""cook": {"id": 1, "name": "Old"}"#, #""cook": {"id": 2}"#, "cook"),
        (#""cookId": 1"#, #""cookId": 2"#, "cookId"), (#""cook": {"id": 1}"#, #""cook": {"id": 2}"#, "cookId"),
    ])
    func aLinkIsTheSameHoweverItIsHeld(first: String, second: String, by: String) throws {
        let ask = try CollectionBackend(
            """
            \(Self.cooks),
            {"url": "/dishes", "items": [{"id": 1, \(first)}, {"id": 2, \(second)}], "order": "cook.name", "sort": "sort",
             "links": {"cook": {"url": "/cooks", "by": "\(by)"}}, "filters": ["cook", "cook.name", "cook.pin"],
             "routes": [{"does": "list", "request": "GET /cooks/{\(by)}/dishes"}]}
            """)
        func lists() -> [String] {
            ["/dishes", "/dishes?sort=-cook.name", "/dishes?cook=2", "/dishes?cook.name=Abel", "/cooks/2/dishes"].map(
                ask.ids)
        }
        #expect(lists() == ["2 1", "1 2", "2", "2", "2"])
        ask("PUT /dishes/2", ask.json("/dishes/2").compactText())
        #expect(lists() == ["2 1", "1 2", "2", "2", "2"])
        ask("PATCH /dishes/1", #"{"cook": {"id": 2, "name": "Stale"}}"#)
        #expect(lists() == ["1 2", "1 2", "1 2", "1 2", "1 2"])
        ask("PATCH /cooks/2", #"{"name": "Bo"}"#)
        #expect(ask.json("/dishes/1")["cook"]?.compactText() == #"{"id":2,"name":"Bo"}"#)
        #expect(ask.ids("/dishes?cook.name=Abel") == "")
    }

    @Test func aFilterLooksIntoAListOfLinksButNotAtWhatTheyHide() throws {
        let ask = try CollectionBackend(
            Self.cooks + #"""
                , {"url": "/menus", "links": {"cooks": "/cooks"}, "filters": ["cooks.name", "cooks.pin"],
                   "items": [{"id": 1, "cooks": [1, 2]}, {"id": 2, "cooks": [{"id": 2}]}]}
                """#)
        #expect(["name=Zora", "name=Abel", "pin=7"].map { ask.ids("/menus?cooks." + $0) } == ["1", "1 2", ""])
    }

    @Test(arguments: [
        ("", #"{"id":1,"n":{"id":1,"n":{"id":1,"n":1}}}"#), (#""linkDepth": 1,"#, #"{"id":1,"n":{"id":1,"n":1}}"#),
        (#""linkDepth": 3,"#, #"{"id":1,"n":{"id":1,"n":{"id":1,"n":{"id":1,"n":1}}}}"#),
    ])
    func linksEndAtTheDepth(key: String, answer: String) throws {
        let ring = (0..<6).map {
            #"{\#(key) "url": "/c\#($0)", "links": {"n": "/c\#(($0 + 1) % 6)"}, "items": [{"id": 1, "n": 1}]}"#
        }
        let ask = try CollectionBackend(ring.joined(separator: ","))
        for _ in 0..<3 { #expect(ask("PUT /c0/1", ask.json("/c0/1").compactText()) == "200 " + answer) }
    }

    @Test func aLinkEndsWithItsID() throws {
        let ask = try CollectionBackend(
            """
            \(Self.cooks),
            {"url": "/dishes", "links": {"cook": {"url": "/cooks", "by": "cookId"}},
             "items": [{"id": 1, "cookId": 1, "cook": {"id": 1}}]}
            """)
        #expect(ask("PATCH /dishes/1", #"{"cookId": null}"#) == #"200 {"id":1}"#)
    }

    @Test func anItemThatLinksToItselfShowsItsNewSelf() throws {
        let ask = try CollectionBackend(#"{"url": "/staff", "links": {"boss": "/staff"}}"#)
        #expect(ask("POST /staff", #"{"id": 1, "boss": 1}"#) == #"201 {"id":1,"boss":{"id":1,"boss":1}}"#)
    }
}
