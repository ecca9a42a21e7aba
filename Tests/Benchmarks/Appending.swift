import SeedbedHost
import TestSupport

/// Adds as many new requests to a recording as it has. All are for one URL, and differ in their bodies.
enum Appending {
    static func run() async throws {
        let scratch = try Scratch()
        func entries(_ numbers: Range<Int>) -> [JournalEntry] {
            numbers.map { number in
                let body = Data(#"{"item":\#(number),"token":"secret-\#(number)-0123456789"}"#.utf8)
                var entry = JournalEntry(StubRequest(method: "POST", url: "https://api.example.com/search", body: body))
                entry.number = number
                entry.reply = Reply(body: Data("[\(number)]".utf8), mediaType: MediaType.json)
                return entry
            }
        }
        func time(_ count: Int) -> () async throws -> Double {
            {
                _ = try RecordingFile(scratch["s.json"], ifExists: .replace).save(
                    entries(0..<count), redaction: Redaction())
                let added = entries(0..<2 * count)
                return try await seconds {
                    let recording = try RecordingFile(scratch["s.json"], ifExists: .append).save(
                        added, redaction: Redaction())
                    try require(recording.stubCount == count, "\(recording.stubCount) stubs were added.")
                }
            }
        }
        let result = try await Rounds(Report.isRelease ? 3 : 1, [("small", time(1000)), ("large", time(10_000))])
        let ratio = result.ratio("large", to: "small")
        let figure = "\(fixed(result.median("large"), 1)) s, \(fixed(ratio, 1)) × 1,000"
        Report.row("Appending 10,000 stubs to 10,000", figure, ratio, atMost: Limit.tenfoldGrowth)
    }
}
