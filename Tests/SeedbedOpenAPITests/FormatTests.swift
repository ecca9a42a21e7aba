import SeedbedTesting
import TestSupport

struct FormatTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private static let archive =
        #"{"log": {"entries": [{"request": {"url": "https://a.test/a?n=x"}, "response": {"status": 201, "content": {}}}]}}"#

    @Test(arguments: [
        archive, "openapi: 3.1.0\npaths: {/a: {get: {responses: {201: {}}}}}",
        #"{"x-by": [], "paths": {"/a": {"get": {"responses": {"201": {}}}}}, "openapi": "3.0.0"}"#,
        #"{"stubs": [{"request": "/a?n=x", "response": {"status": 201}}]}"#,
    ])
    func aFileIsKnownByItsContentsAndCanBeIncluded(text: String) throws {
        let path = try scratch.write("fixture", text)
        for file in [path, try scratch.write("outer.json", #"{"include": "fixture"}"#)] {
            let stubs = try Stubs(file: file)
            #expect(try answer(stubs, "https://a.test/a?n=x") == "201")
            #expect(stubs.files.map(realPath).contains(realPath(of: path)))
        }
    }

    @Test(.stubs(from: "../../Samples/Feed/openapi.yaml"))
    func theTraitTakesASpec() async {
        #expect(await Config.urlSession.fetch("https://api.example.com/posts").contains("Hello"))
    }

    @Test func aFolderOfNoFormatIsRefused() {
        let cause = "it is a folder, not a file, and has no folder of WireMock's mappings in it"
        #expect(thrown { try Stubs(file: scratch.path) }.hasSuffix(cause))
    }

    @Test(
        arguments: [
            (
                "form, entry screen.json",
                #"{"stubs": [{"request": "/a?n=x", "source": "a, recorded", "response": {}}]}"#, nil
            ),
            ("form, entry screen.json", #"{"stubs": [{"request": "/a?n=x", "response": {}}]}"#, nil),
            ("a.json", #"{"recorded": true, "stubs": [{"request": "/a?n=x", "response": {}}]}"#, "record again"),
            ("a.json", archive, "import the archive"),
        ] as [(String, String, String?)])
    func aMissesHintGoesByTheKindOfFileAndNotItsName(name: String, text: String, advice: String?) throws {
        let stubs = try Stubs(file: scratch.write(name, text))
        let seeds = try Seeds(arguments: [], environment: SeedEncoder.variables(for: stubs))
        let own = Engine(unmatched: .fail)
        try own.add(stubs)
        for engine in [own, seeds.engine] {
            let lines = engine.explainMiss(StubRequest(method: "GET", url: "https://a.test/a?n=y")).pieces("\n")
            #expect(
                lines.first { $0.contains("--ignore") }?.trimmed
                    == advice.map { "If \"n\" is new on each run, \($0) with --ignore n (ignoring:)." })
        }
    }
}
