import SeedbedChecks
import SeedbedEngine
import TestSupport
import Testing

struct JSONTextTests {
    @Test(arguments: [
        (#""a\"\\\/\b\f\n\r\t""#, "a\"\\/\u{8}\u{C}\n\r\t"), (#""\u00e9\ud83c\udf31é""#, "é🌱é"),
        (#""\ud83cx\udf31""#, "\u{FFFD}x\u{FFFD}"), (#""\\u0041\u0041""#, #"\u0041A"#),
    ])
    func escapesAreRead(text: String, value: String) { #expect(JSON(parsing: Data(text.utf8)) == .string(value)) }

    @Test(
        arguments: [[0xC0, 0x80], [0xED, 0xA0, 0x80], [0xF4, 0x90, 0x80, 0x80], [0xE2, 0x82], [0x80]] as [[UInt8]])
    func invalidUTF8IsRefused(bytes: [UInt8]) { #expect(!JSON.isValid(Data([ASCII.quote] + bytes + [ASCII.quote]))) }

    @Test(arguments: [false, true])
    func whatIsWrittenIsReadBack(ascii: Bool) throws {
        var random = SeededRandom(seed: 1)
        for _ in 0..<200 {
            let text = random.text(of: ["a", "\"", "\\", "\n", "\0", "\u{7F}", "é", "\u{301}", "🌱"], count: 0...8)
            let written = Data((ascii ? JSON.string(text).asciiText : JSON.string(text).compactText()).utf8)
            #expect(try JSONDecoder().decode(String.self, from: written) == text)
            #expect(JSON(parsing: written) == .string(text))
        }
    }

    @Test func textForAScriptElementHasNoTagAndIsReadBack() throws {
        var random = SeededRandom(seed: 2)
        for _ in 0..<200 {
            let text = random.text(of: ["</script>", "<!--", "\"", "\\", "\n", "<\u{338}", "é"], count: 0...8)
            let written = JSON.fields([text: .string(text)]).scriptBytes
            #expect(!written.contains(ASCII.lessThan))
            #expect(try JSONDecoder().decode([String: String].self, from: Data(written)) == [text: text])
        }
    }

    static let wideEncodings: [String.Encoding] = [
        .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian,
    ]

    @Test(arguments: wideEncodings, [#"{"a":"é"}"#, "慢: 1"])
    func aFileWithAByteOrderMarkMayBeUTF16OrUTF32(encoding: String.Encoding, text: String) throws {
        let data = try #require(("\u{FEFF}" + text).data(using: encoding))
        #expect(try utf8Text(of: data, name: "file") == Data(text.utf8))
    }

    @Test(arguments: wideEncodings)
    func withoutTheMarkTheErrorNamesTheCause(encoding: String.Encoding) throws {
        let data = try #require("{}".data(using: encoding))
        #expect(
            thrown { try utf8Text(of: data, name: "file") }
                == "file: has a zero byte at its start, like UTF-16 or UTF-32 without a byte-order mark; save it as UTF-8"
        )
    }
}
