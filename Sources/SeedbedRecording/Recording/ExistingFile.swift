import SeedbedEngine

/// A stub file that a recording is added to.
struct ExistingFile {
    let text: Data
    /// Where further stubs go in the text.
    let insertionPoint: Int
    let stubs: Stubs

    init(_ path: String) throws {
        text = Data(try utf8Text(of: readFile(at: path), name: path))
        let parsed = try StubFile.parseKeepingLayout(text, name: path, folder: folder(of: path))
        guard let point = parsed.insertionPoint else {
            throw SeedbedError.invalid("\(path) has no \"stubs\" to add to. A HAR file cannot be appended to.")
        }
        stubs = parsed.stubs
        insertionPoint = point
    }

    /// Whether the file's own list has no stubs.
    var isListEmpty: Bool { text[insertionPoint - 1] == ASCII.openBracket }

    /// The number that gives new secrets other placeholders than the file's.
    var firstFreeNumber: Int { Self.firstFreeNumber(in: stubs, text: text) }

    static func firstFreeNumber(in stubs: Stubs, text: Data) -> Int {
        let bodies = stubs.all.flatMap(\.responses).map(\.reply.body).filter { $0.count > BodyFiles.inlineLimit }
        return ([text] + bodies).map(Placeholder.numberAfter).max() ?? 0
    }

    /// Drops the exchanges that the file answers, and returns warnings that say so.
    func removeAnswered(from exchanges: inout [Exchange]) throws -> [String] {
        let engine = Engine(unmatched: .fail)
        try engine.add(stubs)
        let states = Set(stubs.all.flatMap(\.requiredStates))
        var answers: [ObjectIdentifier: Set<String>] = [:]
        let count = exchanges.count
        var conflicts: Set<String> = []
        exchanges = exchanges.compactMap { exchange in
            guard let match = engine.match(exchange.request, assuming: states) else { return exchange }
            if exchange.missReason == nil, match.stub.responses.allSatisfy({ $0.missReason != nil }) { return exchange }
            guard match.stub.pattern.replays == .recording else { return nil }
            let known = answers[ObjectIdentifier(match)] ?? Set(match.stub.responses.map { Self.gist(of: $0.reply) })
            answers[ObjectIdentifier(match)] = known
            guard !known.contains(Self.gist(of: exchange.reply)) else { return nil }
            // The stub for a kind has another request's answer, such as that for another UUID.
            guard !match.matcher.url.isExact, exchange.request.method == "GET",
                !Placeholder.occurs(in: exchange.request.url)
            else {
                conflicts.insert(exchange.request.description)
                return nil
            }
            var own = exchange
            own.standsAlone = true
            return own
        }
        guard count > exchanges.count else { return [] }
        return ["Left out \(counted(count - exchanges.count, "request")) that the file already answers."]
            + conflicts.sorted().prefix(5).map {
                "The file has another answer for \($0), which stays. To keep both, record into a file of its own."
            }
    }

    /// A file holds JSON without its white space.
    private static func gist(of reply: Reply) -> String {
        var compact = reply
        if let json = JSON(parsing: reply.body) { compact.body = Data(json.compactText().utf8) }
        return MergedRequests.gist(of: compact)
    }
}
