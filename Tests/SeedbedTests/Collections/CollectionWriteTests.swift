import SeedbedTesting
import TestSupport

/// What a request stores.
struct CollectionWriteTests {
    @Test func anIDTakesTheOthersKind() throws {
        let ask = try CollectionBackend(
            """
            {"url": "/albums", "items": [{"id": "9"}], "order": "-id"}, {"url": "/albums/{albumId}/songs"},
            {"url": "/notes", "items": [{"id": "n-9"}], "order": "-id"}
            """)
        #expect(ask("POST /albums", #"{"id": ""}"#) == #"201 {"id":"10"}"#)
        #expect(ask("POST /albums", #"{"id": 100}"#) == #"201 {"id":"100"}"#)
        #expect(ask("POST /albums/9/songs", "{}") == #"201 {"id":1,"albumId":"9"}"#)
        #expect(ask("POST /albums/9/songs", #"{"id": "5"}"#) == #"201 {"id":5,"albumId":"9"}"#)
        ask("POST /notes", "{}")
        #expect([ask.ids("/albums"), ask.ids("/notes")] == ["100 10 9", "n-10 n-9"])
    }

    @Test func aFormsValueTakesTheOthersKind() throws {
        let ask = try CollectionBackend(
            """
            {"url": "/crates", "items": [{"id": 1, "kg": 3, "zip": "1", "sizes": [1]}], "defaults": {"done": false},
             "routes": [{"does": "create", "form": ["id", "kg", "zip", "sizes", "done"]}]}
            """)
        #expect(
            ask("POST /crates", "id=&kg=08&zip=01&sizes=2&sizes=2.50&done=1")
                == #"201 {"id":2,"kg":8,"zip":"01","sizes":[2,2.50],"done":true}"#)
        #expect(ask("POST /crates", "kg=&done=") == #"201 {"id":3,"done":false}"#)
        #expect(ask("POST /crates", "kg=heavy") == #"400 {"error":"\"kg\" must be a number, as in the other items"}"#)
    }

    @Test func aKeyBesideTheEnvelopeWrapsNothing() throws {
        let ask = try CollectionBackend(
            """
            {"url": "/bills", "item": {"bill": "{{item}}"}},
            {"url": "/logs", "item": {"data": "{{item}}"}, "items": [{"id": 1, "data": {}, "level": 1}]}
            """)
        #expect(ask("POST /bills", #"{"bill": {"sum": 40}, "notify": true}"#) == #"201 {"bill":{"id":1,"sum":40}}"#)
        #expect(
            ask("POST /logs", #"{"data": {"a": 1}, "level": 2}"#) == #"201 {"data":{"id":2,"data":{"a":1},"level":2}}"#)
    }

    @Test(arguments: ["PATCH /cards/1", "PATCH /lanes/1/cards/1", "PUT /lanes/1/cards/1"])
    func aWriteMovesAnItem(route: String) throws {
        let ask = try CollectionBackend(
            """
            {"url": "/lanes/{laneId}/cards", "items": [{"id": 1, "laneId": 1}],
             "routes": [{"does": "patch", "request": "PATCH /cards/{id}"}]}
            """)
        #expect(ask(route, #"{"laneId": "2"}"#) == #"200 {"id":1,"laneId":2}"#)
        #expect([ask.ids("/lanes/1/cards"), ask.ids("/lanes/2/cards")] == ["", "1"])
    }

    @Test func aRequestThatFailsChangesNothing() throws {
        let long = String(repeating: "x", count: Limits.headerBytes)
        let routes = ["create", "patch", "delete"].map {
            #"{"does": "\#($0)", "headers": {"X-Name": "{{item.name}}"}}"#
        }
        let ask = try CollectionBackend(
            #"{"url": "/a", "items": [{"id": 1, "name": "\#(long)"}], "routes": [\#(routes.joined(separator: ","))]}"#)
        let before = ask.json("/a")
        for route in ["POST /a", "PATCH /a/1", "DELETE /a/1"] {
            #expect(ask.reply(route, #"{"name": "y\#(long)"}"#)?.ending != .complete)
        }
        #expect(ask.json("/a") == before)
        #expect(ask("POST /a", "{}") == #"201 {"id":2}"#)
    }

    @Test func anIDInALocationIsEscaped() throws {
        let ask = try CollectionBackend(
            #"{"url": "/tags", "routes": [{"does": "create", "headers": {"Location": "/tags/{{item.id}}"}}]}"#)
        #expect(ask.reply("POST /tags", #"{"id": "a?b#c"}"#)?.headers.value("Location") == "/tags/a%3Fb%23c")
    }
}
