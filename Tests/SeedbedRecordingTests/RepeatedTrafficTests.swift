import SeedbedTesting
import TestSupport

/// The redactor remembers what it has read, and passes over what cannot hold a secret. Neither may change a result.
struct RepeatedTrafficTests {
    private static let secret = "Zx81kQp0Lm27Vb9r"

    private func entry(_ path: String, _ answer: String = "", type: String = MediaType.text, token: String? = nil)
        -> JournalEntry
    {
        let headers = token.map { ["Authorization": "Bearer \($0)"] } ?? [:]
        var entry = JournalEntry(StubRequest(method: "GET", url: Call.origin + path, headers: headers))
        entry.reply = Reply(body: Data(answer.utf8), mediaType: type)
        return entry
    }

    private func answers(_ entries: [JournalEntry]) -> [String] {
        Redactor(Redaction()).redacted(entries).map { String(lossy: $0.responseBody) }
    }

    @Test func theSameBodyIsRedactedEachTime() {
        let entries = (0..<30).map { entry("/a", #"{"password":"pw-\#($0 % 2)"}"#) }
        let expected = (0..<30).map { $0 % 2 == 0 ? #"{"password":"REDACTED"}"# : #"{"password":"REDACTED0001"}"# }
        #expect(answers(entries) == expected)
    }

    @Test func theSameBodyIsReadByItsOwnTypeAndPath() {
        let types = [entry("/a", "password=pw", type: "image/png"), entry("/a", "password=pw", type: MediaType.form)]
        #expect(answers(types) == ["password=pw", "password=REDACTED"])
        let bare = "\"\(Self.secret)\""
        #expect(answers([entry("/a", bare), entry("/token", bare)]) == ["\"REDACTED\"", "\"REDACTED\""])
    }

    @Test func aValueThatWasHarmlessIsStillASecretUnderASecretsName() {
        let entries = ["note", "password"].map { entry("/a", #"{"\#($0)":"correcthorsebattery"}"#) }
        #expect(answers(entries) == [#"{"note":"REDACTED"}"#, #"{"password":"REDACTED"}"#])
    }

    @Test func eachRequestWhoseAnswerKeepsASecretIsNamed() throws {
        let answer = #"{"nicknames":1}"#
        let calls = [Call("GET /a", answer), Call("GET /b", answer, headers: ["X-Password": "nicknames"])]
        let warnings = try Scratch().imported(calls).warnings.filter { $0.hasPrefix("A secret stays") }
        #expect(warnings.map { $0.cut(at: ",").before } == calls.map { "A secret stays in GET \($0.url)" })
    }

    @Test func aGeneratedSecretGoesFromTheNameOfAnElement() {
        #expect(answers([entry("/a", "<\(Self.secret)/>", token: Self.secret)]) == ["<REDACTED/>"])
    }

    @Test func manyKeysAreEachJudgedByTheirOwnName() {
        let members = (0..<3000).map { #""note\#($0)":"a","password\#($0)":"b""# }.joined(separator: ",")
        let expected = members.replacingOccurrences(of: #""b""#, with: #""REDACTED""#)
        #expect(answers([entry("/a", "{\(members)}")]) == ["{\(expected)}"])
    }

    @Test func keysAndValuesAreJudgedWithoutTheirEscapes() {
        let answer = #"{"a\\":"\"", "pass\u0077ord" : "x\"y" ,"b":["\\",-1.5e+3,null,{}],"c":"pin\u003d1234"}"#
        let expected = #"{"a\\":"\"", "pass\u0077ord" : "REDACTED" ,"b":["\\",-1.5e+3,null,{}],"c":"pin=0001"}"#
        #expect(answers([entry("/a", answer)]) == [expected])
    }

    @Test func aTokenWhoseClaimsAreNestedPastTheLimitIsRedactedWhole() {
        let token = madeUpJWT(String(repeating: "[", count: 300_000))
        let header = token.cut(at: ".").before
        #expect(answers([entry("/a", #"["\#(token)"]"#)]) == [#"["\#(header).REDACTED.REDACTED"]"#])
    }

    @Test func aKnownSecretIsFoundAtEveryOffsetAndInEverySpelling() {
        let bytes = Data(Self.secret.utf8)
        let spellings = [
            Self.secret, bytes.base64EncodedString().filter { $0 != "=" },
            bytes.map { String($0, radix: 16) }.joined(),
        ]
        for spelling in spellings {
            for offset in 0..<50 {
                let text = String(String(repeating: "ab c. defg, h ijklmnop q. ", count: 2).suffix(offset)) + spelling
                let answer = answers([entry("/a", text), entry("/b", token: Self.secret)])[0]
                #expect(!answer.contains(spelling), "\(text)")
                #expect(answer.hasPrefix(text.dropLast(spelling.count)))
            }
        }
    }
}
