import SeedbedHost
import TestSupport
import Testing

/// A suite that reads WireMock's mappings from text.
protocol ReadsMappings {}

extension ReadsMappings {
    func stubs(_ mappings: String...) throws -> Stubs {
        try StubInput(text: Data(#"{"mappings": [\#(mappings.joined(separator: ","))]}"#.utf8), name: "m.json").stubs()
    }

    /// The stubs as they are, and written as a stub file.
    func engines(_ stubs: Stubs, skipping skipped: Int = 0) throws -> [Engine] {
        #expect(stubs.warnings.count == skipped, "\(stubs.warnings)")
        return try [Engine(stubs), Engine(file: SeedEncoder.fileText(for: stubs) { SeedEncoder.exactBody($1) })]
    }

    func check(_ request: String, _ hits: [String], _ misses: [String], ask: (Engine, String) -> String) throws {
        for engine in try engines(stubs(#"{"request": {\#(request)}}"#)) {
            for hit in hits { #expect(ask(engine, hit) == "200", "\(hit)") }
            for miss in misses { #expect(ask(engine, miss) == "miss", "\(miss)") }
        }
    }
}
