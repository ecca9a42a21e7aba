import SeedbedTesting
import TestSupport

/// Values that are secrets in one place and ordinary data in another.
struct DoubtfulSecretTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    @Test func aShortNumberDoesNotSpoilOtherData() async throws {
        let others = [
            Call("GET /plan", #"{"limit":100000,"label":"up to 100000 points"}"#), Call("GET /stores/411001", "[1]"),
        ]
        let recording = try scratch.imported([Call("POST /a", body: #"{"otp":"100000","pin":411001}"#)] + others)
        #expect(try await scratch.replay(others + [Call("GET /stores/7")]) == others.map(\.outcome) + [miss])
        #expect(recording.warnings == [])
    }

    @Test func aShortNumberGoesWhereItIsCalledACode() throws {
        let answer = #"{"sms":"Your code is 482913","code":"482913"}"#
        let recording = try scratch.imported([Call("POST /a", answer, body: #"{"otp":"482913"}"#)])
        #expect(try !scratch.everythingWritten.hasBytes("482913"))
        #expect(recording.redacted == ["JSON key code", "JSON key otp", "JSON key sms"])
    }

    @Test func aServersLabelsStay() async throws {
        let labels = Call(
            "GET /fr",
            #"{"password":"Mot de passe","title":"Changer le Mot de passe","pin":"Pin to top","otp":"One-time code"}"#)
        try scratch.imported([labels, Call("POST /a", body: #"{"password":"Open the door"}"#)])
        #expect(try await scratch.replay([labels]) == [labels.outcome])
        #expect(try !scratch.everythingWritten.hasBytes("Open the door"))
    }

    @Test(arguments: [
        Call("POST /a", body: #"{"code":"482913","phoneNumber":"+15550100"}"#),
        Call("POST /verify", body: "code=482913", headers: Call.form), Call("GET /a", #"{"ssn":"482913000"}"#),
        Call("GET /a", "note,password\r\n\"a,\"\"\nb\",482913\r\nc,\"x482913\"", type: "text/csv"),
        Call("GET /a", "user;pin\nann;482913\n", type: "text/plain"),
    ])
    func aSecretGoes(call: Call) throws {
        try scratch.imported([call])
        #expect(try !scratch.everythingWritten.hasBytes("482913"))
    }

    @Test func anyOtherCodeOfDigitsStays() throws {
        #expect(try scratch.imported([Call("GET /area?code=560001")]).redacted == [])
    }

    @Test func aShortKeyGoesAndStillPicksItsAnswer() async throws {
        let calls = [Call("GET /a?key=demo42&code=SAVE20", "[1]"), Call("GET /a?key=demo43&code=SAVE20", "[2]")]
        #expect(try scratch.imported(calls).redacted == ["query item key"])
        #expect(try await scratch.replay(calls.reversed()) == ["200 [2]", "200 [1]"])
    }

    @Test func aTimeSignaturePicksItsAnswer() async throws {
        try scratch.imported([Call("GET /a?time_signature=3/4", "[1]")])
        #expect(
            try await scratch.replay(["3/4", "6/8"].map { Call("GET /a?time_signature=" + $0) }) == ["200 [1]", miss])
    }

    @Test func aTickerPicksItsAnswer() async throws {
        let calls = [Call("GET /quote?token=ETH", "[1]"), Call("GET /quote?token=BTC", "[2]")]
        try scratch.imported(calls)
        #expect(try await scratch.replay(calls.reversed()) == ["200 [2]", "200 [1]"])
    }

    @Test func requestsThatRedactionMergesDrawAWarning() throws {
        let calls = [Call("GET /p?code=B07XJ8C8F5", "[1]"), Call("GET /p?code=B09KQ4D7G2", "[2]")]
        let advice = #"If "code" is no secret, name it with --keep"#
        #expect(try scratch.imported(calls).warnings.map { $0.hasBytes(advice) } == [true])
        #expect(try scratch.imported(calls, redaction: Redaction(exempting: ["code"])).warnings == [])
        #expect(try scratch.imported(calls.map { Call($0.route, "[1]") }).warnings == [])
    }

    @Test func aNameThatNoFieldHasDrawsAWarning() throws {
        let recording = try scratch.imported(
            [Call("GET /a", #"{"e_mail":"a@b"}"#)], redaction: Redaction(adding: ["email", "emial"]))
        #expect(recording.warnings == [#"No request or answer has a field called "emial" to redact."#])
    }
}
