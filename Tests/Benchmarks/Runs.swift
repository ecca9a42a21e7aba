import SeedbedHost
import TestSupport

/// All the runs of `withEachFailure` and `withEachVariation`, in a scope.
enum Runs {
    static func run() async throws {
        try await failures()
        try await variations()
        try await trickle()
    }

    private static func failures() async throws {
        let urls = (0..<20).map { URL(string: "http://127.0.0.1:9/r\($0)/posts")! }
        let stubs = Stubs(urls.map { .get($0.absoluteString).json(kilobyte) })
        func time() async throws -> Double {
            var (runs, failed) = (0, 0)
            let time = try await seconds {
                try await withEachFailure(stubs) { _, _ in
                    runs += 1
                    for url in urls where (try? await Config.urlSession.data(from: url))?.0.count != 1024 {
                        failed += 1
                    }
                }
            }
            try require(runs == 141 && failed == 140, "\(failed) requests failed in \(runs) runs")
            return time
        }
        let median = try await Rounds(5, [("all", time)]).median("all")
        Report.row("20 requests under seven failures, in a scope", "\(fixed(median)) s")
    }

    /// A timeline of 20 posts and about 40 KB, under a spec that lets most of a post's fields be null or missing.
    private static func variations() async throws {
        let texts = (0..<48).map { "text\($0)" }
        let fields = texts.map { "\($0): {type: [string, 'null']}" } + ["kind: {enum: [text, photo, poll, link]}"]
        let post =
            "{required: [kind], properties: {id: {type: string}, tags: {type: array}, \(fields.joined(separator: ", "))}}"
        let spec = """
            openapi: 3.1.0
            paths: {/home: {get: {responses: {"200": {description: ok, content: {application/json: {schema: {items: \(post)}}}}}}}}
            """
        let posts = (0..<20).map { id in
            #"{"id":"\#(id)","kind":"text","tags":["news"],"#
                + texts.map { #""\#($0)":"A sentence of some thirty bytes""# }.joined(separator: ",") + "}"
        }
        let stubs = Stubs([.get("/home").json("[\(posts.joined(separator: ","))]")])
            .checked(against: try OpenAPI(data: Data(spec.utf8), path: "timeline.yaml"))
        let url = URL(string: "http://127.0.0.1:9/home")!
        var answers: Set<Data> = []
        func time() async throws -> Double {
            try await seconds {
                try await withEachVariation(stubs) { _, _ in
                    answers.insert(try await Config.urlSession.data(from: url).0)
                }
            }
        }
        let median = try await Rounds(5, [("all", time)]).median("all")
        try require(answers.count == 105, "The runs got \(answers.count) different answers.")
        Report.row("105 runs with variations of a timeline, under a spec", "\(fixed(median)) s")
    }

    private static func trickle() async throws {
        let url = URL(string: "http://127.0.0.1:9/file")!
        func time(_ count: Int) async throws -> Double {
            try await seconds {
                try await withEachVariation([.get("/file").data(Data(count: count))]) { _, _ in
                    try require(try await Config.urlSession.data(from: url).0.count == count, "Bytes were lost.")
                }
            }
        }
        let rounds = try await Rounds(5, [("small", { try await time(6400) }), ("large", { try await time(64_000) })])
        let ratio = rounds.median("large") / rounds.median("small")
        let figure = "\(fixed(rounds.median("large"))) s, \(fixed(ratio)) ×"
        Report.row("Trickling 64,000 bytes, against 6,400", figure, ratio, atMost: Limit.tenfoldGrowth)
    }
}
