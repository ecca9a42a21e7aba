import SeedbedHost
import TestSupport

/// The OpenAPI reader on the formats' own suites and on real documents. README.md describes the folder.
enum Specs {
    /// - Parameter arguments: The suites' folder, and then a large document in YAML. Each is optional.
    static func run(_ arguments: [String]) async throws {
        if let folder = arguments.first {
            try yamlSuite(folder + "/yaml-suite.jsonl")
            #if DEBUG
            try schemaSuite(folder + "/json-schema")
            #endif
            for path in try files(in: folder + "/specs") + arguments.dropFirst() { try operations(of: path) }
        }
        try await growth()
        if let large = arguments.dropFirst().first { try await serving(large) }
    }

    private static func files(in folder: String) throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder).sorted().map { folder + "/" + $0 }
    }

    private static func yamlSuite(_ path: String) throws {
        func decoded(_ json: JSON) throws -> NSArray? {
            try JSONSerialization.jsonObject(with: Data("[\(json.compactText())]".utf8)) as? NSArray
        }
        let cases = String(lossy: try readFile(at: path)).pieces("\n").compactMap { JSON(parsing: Data($0.utf8)) }
        var unread = 0
        var misread = 0
        var accepted = 0
        for test in cases {
            let value = try? YAML.read(Data((test["yaml"]?.string ?? "").utf8), name: "case").value
            switch (value, test["json"]) {
            case (nil, nil): continue
            case (nil, _): unread += 1
            case (_, nil): accepted += 1
            case (let value?, let expected?):
                if try decoded(value) == decoded(expected) { continue }
                misread += 1
            }
            printError("YAML case \(test["id"]?.string ?? ""): \(value?.compactText() ?? "refused")")
        }
        let documents = cases.count { $0["json"] != nil }
        let errors = cases.count - documents
        row("YAML documents read rightly", documents - unread - misread, of: documents, mayFail: 16)
        row("YAML errors refused", errors - accepted, of: errors, mayFail: 9)
        Report.row("YAML documents misread", "\(misread)", Double(misread), atMost: 0, inDebug: 0)
    }

    #if DEBUG
    /// A case whose schema draws a warning counts as failed, whatever the verdict.
    private static func schemaSuite(_ folder: String) throws {
        var total = 0
        var passed = 0
        for path in try files(in: folder) {
            for group in JSON(parsing: try readFile(at: path))?.elements ?? [] {
                let schema = try StandaloneSchema(Data((group["schema"] ?? .null).compactText().utf8))
                for test in group["tests"]?.elements ?? [] {
                    total += 1
                    let isValid = try schema.violations(of: test["data"] ?? .null).isEmpty
                    if schema.warnings.isEmpty && .bool(isValid) == test["valid"] {
                        passed += 1
                    } else {
                        let names = [group, test].compactMap { $0["description"]?.string }
                        printError(([fileName(of: path)] + names + schema.warnings).joined(separator: ": "))
                    }
                }
            }
        }
        row("JSON Schema cases passed", passed, of: total, mayFail: 19)
    }
    #endif

    /// Counts the operations whose stub is the one that a request for its route gets.
    private static func operations(of path: String) throws {
        let spec: OpenAPI
        do {
            spec = try OpenAPI(path)
        } catch {
            return Report.row("Operations of \(fileName(of: path))", "refused: \(error)")
        }
        let engine = Engine(unmatched: .fail)
        let stubs = try Stubs(openAPI: spec)
        try engine.add(stubs)
        let answering = stubs.all.filter { stub in
            let url = stub.pattern.url.replacingOccurrences(
                of: #"\{[^}]*\}|\*"#, with: "1", options: .regularExpression)
            let winner = engine.match(StubRequest(method: stub.pattern.method ?? "", url: url))
            return winner?.stub.pattern.url == stub.pattern.url
        }
        let count = Set(answering.map(\.pattern.sourceText)).count
        row("Operations of \(fileName(of: path)) that answer", count, of: spec.operationCount, mayFail: 0)
    }

    private static func row(_ what: String, _ count: Int, of total: Int, mayFail: Double) {
        Report.row(
            what, "\(count) of \(total); \(total - count) not", Double(total - count), atMost: mayFail, inDebug: mayFail
        )
    }

    private static func growth() async throws {
        let scratch = try Scratch()
        let subjects = try [500, 5000].map { count -> (name: String, time: () async throws -> Double) in
            let paths = (0..<count).map {
                """
                  /things\($0)/{id}:
                    get:
                      responses:
                        200:
                          content:
                            application/json:
                              schema: {$ref: '#/components/schemas/Thing\($0)'}
                """
            }
            let schemas = (0..<count).map {
                "    Thing\($0): {required: [id], properties: {id: {type: integer}, tags: {items: {type: string}}}}"
            }
            let lines = ["openapi: 3.1.0", "paths:"] + paths + ["components:", "  schemas:"] + schemas
            let path = try scratch.write("\(count).yaml", lines.joined(separator: "\n"))
            return ("\(count)", { try await seconds { try Engine(unmatched: .fail).add(Stubs(openAPI: path)) } })
        }
        let result = try await Rounds(Report.isRelease ? 7 : 1, subjects)
        let ratio = result.ratio("5000", to: "500")
        Report.row(
            "Loading a spec of 5,000 operations",
            "\(fixed(result.median("5000") * 1e3, 0)) ms, \(fixed(ratio, 1)) × 500", ratio,
            atMost: Limit.tenfoldGrowth)
        withExtendedLifetime(scratch) {}
    }

    /// From starting `seedctl serve` to its first answer, beside the time that PyYAML takes only to load the file.
    private static func serving(_ path: String) async throws {
        let seedctl = try Launcher.path(of: "seedctl")
        let url = try Stubs(openAPI: path).all.first { $0.pattern.method == "GET" && !$0.pattern.url.hasBytes("{") }?
            .pattern.url
        let target = NormalURL.split(url: url ?? "/").rest.cut(at: "?").before
        func serve() async throws -> Double {
            let start = ContinuousClock.now
            return try await Launcher.command([seedctl, "serve", path]).drive { app in
                try await app.waitForOutput("\n")
                let answer = await URLSession.shared.fetch(app.output.trimmed + target)
                try require(answer.hasPrefix("2"), "The server answered \(shortened(answer)).")
                return start.duration(to: .now).inSeconds
            }
        }
        func python() async throws -> Double {
            let script = """
                import sys, time, yaml
                start = time.perf_counter()
                yaml.load(open(sys.argv[1], "rb"), Loader=yaml.CSafeLoader)
                print(time.perf_counter() - start)
                """
            let time = Double(try await Launcher.command(["python3", "-c", script, path]).run().output.trimmed)
            try require(time != nil, "This part needs python3 with PyYAML and libyaml.")
            return time ?? 0
        }
        let result = try await Rounds(Report.isRelease ? 5 : 1, [("serve", serve), ("PyYAML", python)])
        let ratio = result.ratio("serve", to: "PyYAML")
        Report.row(
            "Serving \(fileName(of: path))", "\(fixed(result.median("serve"))) s")
        Report.row(
            "  PyYAML with libyaml loading it", "\(fixed(result.median("PyYAML"))) s; Seedbed \(fixed(ratio)) ×")
    }
}
