import SeedbedHost
import TestSupport
import Testing

struct CharsetTests {
    private func bodies(of stub: Stub) throws -> [[UInt8]] {
        let seeded = try Seeds(arguments: [], environment: SeedEncoder.variables(for: [stub])).engine
        return [try Engine([stub]), seeded].map { Array($0.outcome(api + "/p").sent.body) }
    }

    @Test(
        arguments: [
            ("ISO-8859-1", "é", [0xE9]), ("\"windows-1252\"", "€", [0x80]), ("windows-1251", "я", [0xFF]),
            ("Shift_JIS", "日", [0x93, 0xFA]), ("ISO-8859-2", "ł", [0xB3]),
            ("utf-16", "a", [0xFE, 0xFF, 0, 0x61]), ("UTF-16LE", "a", [0x61, 0]), ("UTF-16BE", "慢", [0x61, 0x62]),
            ("utf8", "é", [0xC3, 0xA9]), ("koi8-r", "a", [0x61]), ("latin1", "e\u{301}", [0xE9]),
        ] as [(String, String, [UInt8])])
    func textIsSentInTheNamedCharset(charset: String, text: String, bytes: [UInt8]) throws {
        let (stub, type) = (Stub.get("/p"), "text/plain; charset=" + charset)
        let typed = stub.header("Content-Type", type)
        for stub in [
            stub.text(text).header("content-type", type), typed.text(text), typed.chunk(text),
            typed.text(text).templated(),
        ] {
            #expect(try bodies(of: stub) == [bytes, bytes])
        }
    }

    @Test func bytesStayAsTheyAre() throws {
        let stub = Stub.get("/p").data(Data("é".utf8), contentType: "text/plain; charset=ISO-8859-1")
        #expect(try bodies(of: stub) == [[0xC3, 0xA9], [0xC3, 0xA9]])
    }

    @Test func textThatTheCharsetCannotHoldIsReported() throws {
        let stub = Stub.get("/p").text("日").header("Content-Type", "text/plain; charset=latin1")
        #expect(thrown { try Engine([stub]) }.contains(#"the text has a character that "latin1" lacks"#))
        let file =
            #"{"stubs": [{"request": "/p", "response": {"text": "日", "headers": {"Content-Type": "a/b; charset=x"}}}]}"#
        #expect(
            try StubFile.parse(Data(file.utf8), name: "s.json", folder: ".").warnings == [
                #"s.json:1: the text is sent as UTF-8: the charset "x" is not known; give the body as bytes or as a file"#
            ])
    }
}
