import SeedbedHost
import TestSupport

/// From a file on disk, or from the builder, to an engine that can answer. Half of the routes have a pattern.
enum Loading {
    static func run() async throws {
        let scratch = try Scratch()
        func url(_ number: Int) -> String {
            "https://api.example.com/r\(number)/posts/" + (number % 2 == 0 ? "7?page=2" : "{id}")
        }
        func body(_ number: Int) -> String { #"{"id": \#(number), "title": "Hello", "tags": ["a", "b"]}"# }
        func time(_ make: @escaping () throws -> Stubs) -> () async throws -> Double {
            {
                let engine = Engine(unmatched: .fail)
                var stubs = Stubs()
                let time = try await seconds {
                    stubs = try make()
                    try engine.add(stubs)
                }
                try require(
                    engine.match(StubRequest(method: "GET", url: url(2))) != nil && stubs.all.count >= 1000,
                    "The stubs did not load.")
                return time
            }
        }
        var subjects: [(name: String, time: () async throws -> Double)] = []
        for count in [10_000, 100_000] {
            let lines = (0..<count).map {
                #"{"request": "GET \#(url($0))", "response": {"status": 200, "json": \#(body($0))}}"#
            }
            let path = try scratch.write("\(count).json", "{\"stubs\": [\n\(lines.joined(separator: ",\n"))\n]}")
            let texts = (0..<count).map { (url($0), body($0)) }
            subjects += [
                ("a file \(count)", time { try Stubs(file: path) }),
                ("the builder \(count)", time { Stubs { for (url, body) in texts { Stub.get(url).json(body) } } }),
            ]
        }
        let result = try await Rounds(Report.isRelease ? 9 : 1, subjects)
        // These have rounds of their own, as reading 10,000 files would slow whatever comes next.
        subjects = []
        for count in [1000, 10_000] {
            let root = scratch["wiremock\(count)"]
            try FileManager.default.createDirectory(atPath: root + "/mappings", withIntermediateDirectories: true)
            for number in 0..<count {
                let route =
                    number % 2 == 0 ? #""urlPath": "/r\#(number)/posts/7""# : #""urlPattern": "/r\#(number)/posts/.*""#
                let text = #"{"request": {\#(route)}, "response": {"body": "{{now offset='-1 days'}}"}}"#
                try Data(text.utf8).write(to: URL(fileURLWithPath: "\(root)/mappings/\(number).json"))
            }
            subjects.append(("WireMock \(count)", time { try Stubs(file: root) }))
        }
        let folders = try await Rounds(Report.isRelease ? 9 : 1, subjects)
        for source in ["a file", "the builder"] {
            let (small, ratio) = (
                result.median("\(source) 10000") * 1e3, result.ratio("\(source) 100000", to: "\(source) 10000")
            )
            Report.row("Loading 10,000 stubs from \(source)", "\(fixed(small, 0)) ms")
            Report.row(
                "Loading 100,000 stubs from \(source)",
                "\(fixed(result.median("\(source) 100000") * 1e3, 0)) ms, \(fixed(ratio, 1)) × 10,000", ratio,
                atMost: Limit.tenfoldGrowth)
        }
        let growth = folders.ratio("WireMock 10000", to: "WireMock 1000")
        Report.row(
            "Loading 10,000 WireMock mappings",
            "\(fixed(folders.median("WireMock 10000") * 1e3, 0)) ms, \(fixed(growth, 1)) × 1,000", growth,
            atMost: Limit.tenfoldGrowth)
        withExtendedLifetime(scratch) {}
    }
}
