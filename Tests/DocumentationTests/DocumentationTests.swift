import SeedbedTesting

struct DocumentationTests {
    private static let here = folder(of: #filePath)
    private static let root = folder(of: folder(of: here))
    private static let catalog = "Sources/Seedbed/Seedbed.docc"

    static let pages =
        ["README.md"] + files(in: "\(root)/\(catalog)").filter { $0.hasSuffix(".md") }.map { "\(catalog)/\($0)" }

    private static func files(in folder: String) -> [String] {
        ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
    }

    private func blocks(_ language: String, in page: String) throws -> [String] {
        String(lossy: try readFile(at: "\(Self.root)/\(page)")).components(separatedBy: "```\(language)\n").dropFirst()
            .map { $0.components(separatedBy: "```")[0] }
    }

    @Test(arguments: pages)
    func eachSampleIsCompiledOrParsed(page: String) throws {
        let files = Self.files(in: Self.here) + ["../Shop/Shop.swift"]
        let sources = try files.map { String(lossy: try readFile(at: "\(Self.here)/\($0)")) }
        func flat(_ text: String) -> String { text.filter { !$0.isWhitespace } }
        for sample in try blocks("swift", in: page) {
            #expect(sources.contains { flat($0).hasBytes(flat(sample)) }, "\(sample)")
        }
        for sample in try blocks("json", in: page) {
            #expect(try DeadStubs.warnings(for: StubFile.parse(Data(sample.utf8), name: page, folder: ".")) == [])
        }
    }

    @Test func theManualsFrontPageLinksEveryPage() throws {
        let front = String(lossy: try readFile(at: "\(Self.root)/\(Self.catalog)/Seedbed.md"))
        let names = Self.pages.dropFirst().map { String(fileName(of: $0).dropLast(".md".count)) }
        #expect(names.filter { !front.hasBytes("- <doc:\($0)>") } == ["Seedbed"])
    }

    @Test func theReadmesLinksResolve() throws {
        let readme = String(lossy: try readFile(at: Self.root + "/README.md"))
        let paths = readme.components(separatedBy: "](").dropFirst().map { String($0.prefix { $0 != ")" }) }
        #expect(paths.contains("\(Self.catalog)/Seedbed.md"))
        #expect(paths.filter { !FileManager.default.fileExists(atPath: "\(Self.root)/\($0)") } == [])
    }

    @Test(arguments: [matchingStubs, statefulStubs, faultyStubs])
    func eachSampleStubCanAnswer(stubs: Stubs) throws { #expect(try DeadStubs.warnings(for: stubs) == []) }
}
