#if HAS_ENGINE
/// Reads the stubs of a stub file or of a route's variable. Its writer is `StubWriter`, in `SeedbedIO/StubFiles`,
/// which an app does not link.
final class StubReader {
    let json: JSONReader
    private let sourceName: String
    /// What paths are relative to, or `nil` where the text may not name files.
    private let folder: String?
    /// The body files read so far, so that stubs which name one file share its bytes.
    var bodies: [String: Data] = [:]
    private(set) var warnings: [String] = []
    private var line = (number: 1, offset: 0)

    init(_ json: JSONReader, sourceName: String, folder: String?) {
        self.json = json
        self.sourceName = sourceName
        self.folder = folder
    }

    private static let stubKeys = [
        "request", "response", "responses", "socket", "when", "unless", "priority", "times", "fallback", "ignoreSpec",
        "source", "replays",
    ]
    private static let requestKeys = ["method", "url"] + RequestPattern.Conditions.kinds.map { $0.key }

    /// Reads a stub of a route's variable, which omits its own route and states its `order`.
    func orderedStub(route: RequestPattern) throws -> (order: Int, stub: Stub) {
        var order = 0
        let stub = try stub(route: route, otherKeys: ["order"]) { _ in order = try integer() }
        return (order, stub)
    }

    /// Reads a stub. Given a `route` or a `defaultPattern`, it needs no `request`. `other` reads each of `otherKeys`.
    func stub(
        route: RequestPattern? = nil, defaultPattern: RequestPattern? = nil, otherKeys: [String] = [],
        other: (String) throws -> Void = { _ in }
    ) throws -> Stub {
        let start = try json.start()
        var source = source(at: start)
        var pattern = route ?? defaultPattern
        var responses: [StubResponse]?
        var responseKey: String?
        var states: [String] = []
        var excludedStates: [String] = []
        var priority: Int?
        var times: Int?
        var isFallback = false
        var ignoresSpec = false
        var replays: RequestPattern.Replayed?
        try fields(Self.stubKeys + otherKeys) { key in
            switch key {
            case "request": pattern = try request(route: route, defaultURL: defaultPattern?.url)
            case "when": states = try names()
            case "unless": excludedStates = try names()
            case "priority": priority = try integer()
            case "times": times = try integer()
            case "fallback": isFallback = try json.bool()
            case "ignoreSpec": ignoresSpec = try json.bool()
            case "source": source = try json.string()
            case "replays":
                replays = RequestPattern.Replayed(rawValue: try json.string())
                if replays == nil { throw SeedbedError.invalid("expected \"recording\" or \"archive\"") }
            case _ where otherKeys.contains(key): try other(key)
            default:
                try setExclusiveKey(&responseKey, for: key)
                var list: [StubResponse] = []
                if key == "responses" {
                    try json.array { list.append(try response()) }
                } else {
                    list = [try key == "socket" ? socketResponse() : response()]
                }
                guard !list.isEmpty else { throw SeedbedError.invalid("the list is empty; give at least one response") }
                responses = list
            }
        }
        guard var pattern else { throw json.problem("the key \"request\" is missing", at: start) }
        guard let responses else { throw json.problem("the key \"response\" (or \"responses\") is missing", at: start) }
        pattern.source = .named(source)
        pattern.replays = replays
        if pattern.impliesSocket(with: responses) {
            pattern.requireSocket()
            try located(at: start) { _ = try pattern.compiled() }
        }
        var stub = Stub(pattern)
        stub.responses = responses
        stub.requiredStates = states
        stub.excludedStates = excludedStates
        stub.priority = priority
        stub.times = times
        stub.isFallback = isFallback
        stub.ignoresSpec = ignoresSpec
        try located(at: start) { try stub.validateTimes() }
        return stub
    }

    private func request(route: RequestPattern?, defaultURL: String?) throws -> RequestPattern {
        var pattern = route ?? RequestPattern(method: nil, url: defaultURL ?? "", source: .named(""))
        if route == nil, try json.peek() != ASCII.openBrace {
            pattern = RequestPattern(route: try json.string(), source: pattern.source)
        } else {
            try fields(Self.requestKeys) { key in
                switch key {
                case "method": pattern.method = try json.string().trimmed.uppercased()
                case "url":
                    pattern.url = try json.string().trimmed
                    _ = try URLPattern(pattern.url)
                default: try pattern.conditions.read(key, from: self)
                }
            }
            if pattern.url.isEmpty && pattern.conditions.outline.hasURLRegex { pattern.url = "/**" }
            pattern = pattern.narrowed
            guard !pattern.url.isEmpty else { throw SeedbedError.invalid("the key \"url\" is missing") }
        }
        _ = try pattern.compiled()
        return pattern
    }

    /// The path of a file that the text names.
    func path(of name: String) throws -> String {
        guard let folder else {
            throw SeedbedError.invalid("a file cannot be named here; put the stubs and their bodies in the text itself")
        }
        return name.hasPrefix("/") ? name : folder + "/" + name
    }

    func source(at position: Int) -> String { "\(sourceName):\(lineNumber(at: position))" }

    func warn(_ message: String, at position: Int) {
        warnings.append("\(printable(sourceName)):\(lineNumber(at: position)): \(message)")
    }

    func located(at position: Int, _ body: () throws -> Void) throws {
        do {
            try body()
        } catch let error as SeedbedError {
            throw JSONReader.Problem(offset: position, cause: error.message, code: error.code)
        }
    }

    /// Counts on from the position of the previous call, since stubs are read in order.
    private func lineNumber(at position: Int) -> Int {
        let bytes = json.bytes
        var (number, index) = line
        while index < position {
            if bytes[index] <= ASCII.carriageReturn && json.endsLine(at: index) { number += 1 }
            index += 1
        }
        line = (number, index)
        return number
    }
}
#endif
