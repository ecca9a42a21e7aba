import SeedbedTesting
import TestSupport

/// Values that look generated, and card numbers, under names that do not announce a secret.
struct GeneratedValueTests {
    private static let value = "Wd5nK8qT3vZc7Ry2Mh6XbP9s"
    private static let standIn = "REDACTED0000000000000000"

    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private static func filled(_ text: String, with value: String = value) -> String {
        text.replacingOccurrences(of: "§", with: value)
    }

    private func redacted(_ text: String, type: String = "json", redaction: Redaction = Redaction()) -> String {
        var entry = JournalEntry(StubRequest(method: "GET", url: Call.origin + "/a"))
        entry.reply = Reply(body: Data(text.utf8), mediaType: "text/" + type)
        return String(lossy: Redactor(redaction).redacted([entry])[0].responseBody)
    }

    @Test(arguments: [
        ("json", #"{"invite":"§","invites":{"§":1},"text":"use §"}"#), ("json", #"{"a":"inv_§"}"#),
        ("json", #"{"url":"https://a.test/x?share=§"}"#), ("json", #"{"url":"https://a.test/invite/§"}"#),
        ("xml", "<r><invite>§</invite></r>"), ("html", #"<input name="proof" value="§">"#), ("yaml", "invite: §"),
        ("plain", "§"),
    ])
    func aGeneratedValueGetsAStandInOfItsLength(type: String, text: String) {
        #expect(redacted(Self.filled(text), type: type) == Self.filled(text, with: Self.standIn))
    }

    @Test(arguments: [
        ("json", #"{"owner":"§","id":"§"}"#), ("json", #"{"userIDs":["§"]}"#), ("json", #"{"id":{"value":"§"}}"#),
        ("json", #"{"endCursor":"§"}"#), ("json", #"{"next_page_token":"§"}"#), ("json", #"{"sha256":"§"}"#),
        ("json", #"{"hashes":{"blake":"§"}}"#), ("json", #"{"name":"order_id","value":"§"}"#),
        ("json", #"{"url":"https://a.test/posts/§?after=§"}"#), ("html", #"<p class="§"><input name="id" value="§">"#),
        ("json", #"{"id":"ch_k2Lq83nWz5Tc","account":"acct_§","other":"ch_§"}"#),
        ("xml", "<dict><key>id</key><string>§</string></dict>"),
        ("json", #"{"a":"v1.2.3-rc1.build5","b":"1234567890123456789","c":"aGVsbG8gdGhlcmUsIHdvcmxk"}"#),
        ("json", #"{"id":"4242424242424242","a":"4242424242424241","b":"/p/4242424242424242","c":0.4242424242424242}"#),
        ("json", #"{"card_number":"**** **** **** 4242","last4":"4242"}"#),
    ])
    func ordinaryDataStays(type: String, text: String) {
        #expect(redacted(Self.filled(text), type: type) == Self.filled(text))
    }

    @Test func aNameThatIsKeptKeepsItsValue() {
        let text = Self.filled(#"{"invite":"§","again":"§"}"#)
        #expect(redacted(text, redaction: Redaction(exempting: ["invite"])) == text)
    }

    @Test func theAppSendsAStandInBack() async throws {
        let other = "u7Kd93mQx2Lb"
        try scratch.imported([
            Call("GET /a", #"{"invites":["\#(Self.value)","\#(other)"]}"#), Call("GET /teams/\(Self.value)", "[1]"),
            Call("GET /teams/\(other)", "[2]"),
        ])
        #expect(try !scratch.everythingWritten.hasBytes(Self.value))
        #expect(
            try await scratch.replay(["/a", "/teams/REDACTED0001", "/teams/\(Self.standIn)"].map { Call("GET " + $0) })
                == [#"200 {"invites":["\#(Self.standIn)","REDACTED0001"]}"#, "200 [2]", "200 [1]"])
    }

    @Test func anotherValueThanTheOneGivenIsAMiss() async throws {
        try scratch.imported([Call("GET /a", #"{"team":"\#(Self.value)"}"#), Call("GET /teams/\(Self.value)", "[1]")])
        let asked = [Self.standIn, "u7Kd93mQx2Lb"].map { Call("GET /teams/" + $0) }
        #expect(try await scratch.replay(asked) == ["200 [1]", miss])
    }

    @Test func aValueThatTheServerOnlyEchoesIsStillTheAppsOwn() async throws {
        let calls = [
            Call("GET /a?shop=\(Self.value)", #"{"shop":"\#(Self.value)"}"#), Call("GET /b?shop=\(Self.value)", "[1]"),
        ]
        try scratch.imported(calls)
        #expect(try await scratch.replay([calls[1]]) == ["200 [1]"])
    }

    @Test func aValueOfTheAppsOwnGoesAndStillPicksItsAnswer() async throws {
        let calls = [Call("GET /a?shop=\(Self.value)", "[1]"), Call("GET /a?shop=u7Kd93mQx2Lb", "[2]")]
        #expect(try scratch.imported(calls).warnings == [])
        #expect(try !scratch.everythingWritten.hasBytes(String(Self.value.suffix(4))))
        #expect(try await scratch.replay(calls.reversed()) == ["200 [2]", "200 [1]"])
    }

    @Test(arguments: [
        (#"{"card":{"number":"4242424242424242"}}"#, #"{"card":{"number":"0000000000000000"}}"#),
        (#"{"a":"3782 822463 10005","b":"378282246310005"}"#, #"{"a":"0000 000000 00000","b":"000000000000000"}"#),
        (#"{"note":"Pay with 5555-5555-5555-4444 now"}"#, #"{"note":"Pay with 0000-0000-0000-0000 now"}"#),
        (#"{"cardNumber":4242424242424242}"#, #"{"cardNumber":0}"#),
    ])
    func aCardNumberGoes(text: String, expected: String) { #expect(redacted(text) == expected) }

    @Test func aCardNumberThatTheAppSendsGoes() async throws {
        let call = Call("POST /pay", "ok", body: "card%5Bnumber%5D=4242+4242+4242+4242", headers: Call.form)
        try scratch.imported([call])
        #expect(try !scratch.everythingWritten.hasBytes("4242"))
        #expect(try await scratch.replay([call]) == ["200 ok"])
    }
}
