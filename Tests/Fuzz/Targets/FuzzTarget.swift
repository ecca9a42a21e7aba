import SeedbedHost

/// Seedbed's parsers, each with rules that must hold for any input. Not trapping is the first.
package enum FuzzTarget: String, CaseIterable, Sendable {
    case environment
    case stubs
    case patterns
    case frames
    case http
    case har
    case yaml
    case openapi
    case socket
    case wiremock
    case dvr
    case swagger

    package enum Result: Equatable {
        case accepted
        case refused
        case broken(rule: String)
    }

    private struct Broken: Error {
        let rule: String
    }

    package func check(_ data: Data) -> Result {
        do {
            switch self {
            case .environment: Self.environment(data)
            case .stubs: try Self.stubs(data)
            case .patterns: try Self.patterns(data)
            case .frames: try Self.frames(data)
            case .http: try Self.http(data)
            case .har: try Self.har(data)
            case .yaml: try Self.yaml(data)
            case .openapi, .swagger: try Self.openapi(data)
            case .wiremock, .dvr: try Self.foreign(data)
            case .socket: if let rule = try SocketTarget.brokenRule(for: data) { throw Broken(rule: rule) }
            }
            return .accepted
        } catch {
            return (error as? Broken).map { .broken(rule: $0.rule) } ?? .refused
        }
    }

    static func require(_ rule: String, _ holds: () throws -> Bool) throws {
        guard (try? holds()) == true else { throw Broken(rule: rule) }
    }

    /// Body files are looked for where there are none.
    private static let folder = "/nonexistent"

    private static func ask(_ engine: Engine, _ url: String, body: Data = Data()) {
        _ = engine.resolve(StubRequest(method: "POST", url: url, body: body)) { outcome in
            for header in outcome.reply?.sentHeaders(method: "GET") ?? [] { _ = SetCookie(header.value, now: Date()) }
            play(outcome)
        }
    }

    /// A request's URL, then one `NAME=value` on each line.
    private static func environment(_ data: Data) {
        let lines = String(lossy: data).pieces("\n")
        let pairs = lines.dropFirst().map { $0.cut(at: "=") }.filter { $0.before != Setting.file.rawValue }
        ask(
            Seeds(arguments: [], environment: Dictionary(pairs.map { ($0, $1 ?? "") }) { $1 }).engine,
            lines[0])
    }

    private static func stubs(_ data: Data) throws {
        if let json = JSON(parsing: data) {
            try require("written JSON reads back the same") { JSON(parsing: Data(json.indented())) == json }
        }
        let stubs = try StubFile.parse(data, name: "fuzz", folder: folder)
        try require("a file that was read can be written and read again") {
            let text = try SeedEncoder.fileText(for: stubs) { SeedEncoder.exactBody($1) }
            let again = try StubFile.parse(Data(text.utf8), name: "fuzz", folder: folder)
            return again.all.map { $0.responses.map(\.reply.body) } == stubs.all.map { $0.responses.map(\.reply.body) }
        }
        _ = try DeadStubs.warnings(for: stubs)
    }

    /// A pattern, then a URL.
    private static func patterns(_ data: Data) throws {
        let (pattern, url) = String(lossy: data).cut(at: "\n")
        let request = StubRequest(method: "GET", url: url ?? "/")
        let engine = Engine(unmatched: .fail)
        try engine.add([.route(pattern)])
        try require("the index agrees with the matcher") {
            (engine.match(request) != nil) == engine.stubs[0].matcher.matches(ParsedRequest(request))
        }
        ask(engine, request.url)
        guard let own = try? URLPattern(URLPattern.literal(request.url)) else { return }
        try require("a URL matches itself") {
            Matcher(.route(request.url), url: own).matches(ParsedRequest(request))
                || RequestPattern.route(request.url).method != nil
        }
    }

    private static func frames(_ data: Data) throws {
        let message = try Message(from: ByteReader(data, step: 7))
        try require("a frame that was read can be written and read again") {
            (try? Message(from: ByteReader(message.encoded.reduce(Data(), +)))) != nil
        }
        if case .outcome(_, let outcome) = message { play(outcome) }
    }

    private static func http(_ data: Data) throws {
        func body(step: Int) throws -> Data {
            let reader = ByteReader(data, step: step)
            return try HTTPRequestHead(from: reader).readBody(from: reader)
        }
        try require("how the bytes arrive makes no difference") { (try? body(step: 3)) == (try? body(step: .max)) }
        _ = try body(step: .max)
    }

    private static func har(_ data: Data) throws {
        var archive = try Capture(har: data, name: "fuzz", folder: folder)
        try require("each entry that was kept is a valid stub") {
            try Engine(unmatched: .fail).add(Stubs(ReplayPlan(archive.exchanges, sourceName: "fuzz").stubs)) >= 0
        }
        let redactor = Redactor(Redaction())
        redactor.redact(&archive.exchanges)
        try require("and still is without its secrets") {
            try Engine(unmatched: .fail).add(Stubs(ReplayPlan(archive.exchanges, sourceName: "fuzz").stubs)) >= 0
        }
    }
}

/// Goes through the first events of a reply.
private func play(_ outcome: Outcome) {
    var events = EventQueue(outcome.reply ?? Reply(), method: "GET")
    for _ in 0..<50 where events.nextPause != nil { _ = events.removeFirst() }
}
