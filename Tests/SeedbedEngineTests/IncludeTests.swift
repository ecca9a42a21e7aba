import SeedbedEngine
import TestSupport
import Testing

struct IncludeTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func stub(_ path: String, _ text: String) -> String {
        #"{"request": "\#(path)", "response": {"text": "\#(text)"}}"#
    }

    @Test func includedStubsCountAsAddedFirst() throws {
        try FileManager.default.createDirectory(atPath: scratch["common"], withIntermediateDirectories: false)
        try scratch.write("common/body.txt", "file")
        try scratch.write(
            "common/base.json",
            """
            {"unmatched": "fail", "stubs": [\(stub("/a", "base")), \(stub("/b", "base")),
              {"request": "/c", "response": {"file": "body.txt"}}]}
            """)
        try scratch.write("common/one.json", #"{"include": "base.json", "stubs": [\#(stub("/b", "one"))]}"#)
        try scratch.write("two.json", #"{"include": "common/../common/base.json"}"#)
        let path = try scratch.write(
            "main.json", #"{"stubs": [\#(stub("/a", "main"))], "include": ["common/one.json", "two.json"]}"#)
        let stubs = try Stubs(file: path)
        let engine = try Engine(stubs)
        #expect(["/a", "/b", "/c"].map { engine.answer(api + $0) } == ["200 main", "200 one", "200 file"])
        #expect(stubs.unmatched == .fail)
        #expect(stubs.files.map(fileName).sorted() == ["base.json", "body.txt", "main.json", "one.json", "two.json"])
    }

    @Test func aCycleNamesItsFilesAndItsPlace() throws {
        let path = try scratch.write("a.json", #"{"include": "b.json"}"#)
        try scratch.write("b.json", "{\n\"include\": \"link.json\"}")
        try FileManager.default.createSymbolicLink(atPath: scratch["link.json"], withDestinationPath: path)
        #expect(
            thrown { try Stubs(file: path) }.hasSuffix(
                "b.json:2:12: include: the includes form a cycle, a.json -> b.json -> link.json; remove one of them"))
    }

    @Test func aMissingOrTooDeepIncludeIsAnError() throws {
        for number in 0..<20 { try scratch.write("\(number).json", #"{"include": "\#(number + 1).json"}"#) }
        #expect(thrown { try Stubs(file: scratch["0.json"]) }.hasSuffix("nested deeper than the limit of 16"))
        #expect(thrown { try Stubs(file: scratch["19.json"]) }.hasSuffix("20.json: No such file or directory"))
    }

    @Test(arguments: [#"{"include": "a.json"}"#, #"{"stubs": [{"request": "/a", "response": {"file": "a.json"}}]}"#])
    func textWithoutAFolderNamesNoFile(text: String) {
        let message = thrown { try StubFile.parse(Data(text.utf8), name: "body", folder: nil) }
        #expect(message.hasSuffix("a file cannot be named here; put the stubs and their bodies in the text itself"))
    }
}
