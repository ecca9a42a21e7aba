import SeedbedEngine
import Testing

struct EventQueueTests {
    private func events(_ stub: Stub, method: String = "GET") -> [String] {
        timeline(of: stub.response.reply, method: method, unit: 0.001)
    }

    @Test func chunksAreDueAfterOneAnother() {
        let stub = Stub.get("/").delay(.seconds(1)).chunk("a").chunk("b", after: .milliseconds(250))
        #expect(events(stub) == ["1000 head", "1000 a", "1250 b", "1250 end"])
        #expect(events(stub, method: "HEAD") == ["1000 head", "1000 end"])
    }

    @Test func aBandwidthCapSpreadsTheBody() {
        #expect(
            events(.get("/").text("abcde").bytesPerSecond(40)) == ["0 head", "50 ab", "100 cd", "125 e", "125 end"])
    }

    @Test func anEventIsSpelledByTheStandard() {
        #expect(
            events(.get("/").event("a\r\nb", name: "tick", id: "7"))[1] == "0 event: tick\nid: 7\ndata: a\ndata: b\n\n")
    }

    @Test func theJournalKeepsTheLatestEntries() throws {
        let engine = try Engine([.get("/*")])
        for number in 1...Limits.journalEntries + 3 { _ = engine.outcome("/\(number)") }
        let (entries, dropped) = engine.history
        #expect(dropped == 3)
        #expect(entries.count == Limits.journalEntries)
        #expect(entries[0].request.url == "/4")
    }
}
