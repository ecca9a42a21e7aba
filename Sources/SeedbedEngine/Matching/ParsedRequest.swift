#if HAS_ENGINE
/// A request being matched. It parses its path and body at most once, and only if a stub asks.
package final class ParsedRequest {
    let request: StubRequest
    let url: NormalURL
    /// If it has an overrun, nothing that was concluded of the request holds.
    package let trial: RegexTrial
    /// Whether a predicate that has not judged the request yet is run. If not, it counts as false.
    var runsPredicates = true
    private var verdicts: [ObjectIdentifier: Result<Bool, any Error>] = [:]
    private var fingerprints: [Int: Set<Int>] = [:]

    package init(_ request: StubRequest, trial: RegexTrial = RegexTrial()) {
        self.trial = trial
        self.request = request
        url = NormalURL(request.url) ?? NormalURL("/" + request.url)!
    }

    private(set) lazy var segments: [String] = url.segments
    private(set) lazy var query: [FormField] =
        url.query.isEmpty ? [] : FormField.parse(url.target.cut(at: "?").after ?? "")
    /// The path and query, spelled as they were sent.
    private(set) lazy var sentTarget: String = {
        let rest = NormalURL.split(url: request.url).rest.cut(at: "#").before
        return rest.hasPrefix("/") ? rest : "/" + rest
    }()
    private lazy var decodedBody = Result { try request.decodedBody }
    package private(set) lazy var json: JSON? = (try? utf8Text(of: body, name: "")).flatMap(JSON.init(parsing:))
    package private(set) lazy var form: [FormField] = FormField.parse(body, type: request.header("Content-Type"))
    private(set) lazy var graphQLOperation: String? = findGraphQLOperation()
    /// A request for each operation of a GraphQL batch. It is empty for any other request.
    private(set) lazy var batch: [ParsedRequest] = splitGraphQLBatch()

    /// The body, decompressed. It is empty if there is a `bodyProblem`.
    package var body: Data { (try? decodedBody.get()) ?? Data() }

    /// Why nothing can be said of the body: the platform hides it, or it cannot be decompressed.
    package var bodyProblem: String? { if case .failure(let error) = decodedBody { "\(error)" } else { nil } }

    /// The request's fingerprints for the kind of condition at a place in `Conditions.kinds`.
    func fingerprints(ofKind kind: Int) -> Set<Int> {
        if let known = fingerprints[kind] { return known }
        let found = Set(RequestPattern.Conditions.kinds[kind].fingerprints(of: self))
        fingerprints[kind] = found
        return found
    }

    func verdict(of predicate: RequestPredicate, run: () throws -> Bool) -> Result<Bool, any Error> {
        if let known = verdicts[ObjectIdentifier(predicate)] { return known }
        guard runsPredicates else { return .success(false) }
        let verdict = Result(catching: run)
        verdicts[ObjectIdentifier(predicate)] = verdict
        return verdict
    }

    // MARK: GraphQL

    /// The query items of a GraphQL `GET`, which a stub that names an operation need not list.
    static let graphQLItems: Set<String> = ["query", "operationName", "variables", "extensions"]

    /// The operation's name: the stated one, else that of the document's first operation.
    private func findGraphQLOperation() -> String? {
        func field(_ name: String) -> String? { json?[name]?.string ?? request.query(name) }
        if let name = field("operationName"), !name.isEmpty { return name }
        let isDocument = MediaType.essence(request.header("Content-Type")) == "application/graphql"
        return (isDocument ? String(lossy: body) : field("query")).flatMap(Self.operationName)
    }

    /// A batch is a JSON list of operations.
    private func splitGraphQLBatch() -> [ParsedRequest] {
        guard body.startsAsJSONList, let operations = json?.elements,
            operations.allSatisfy({ $0["query"]?.string != nil || $0["operationName"]?.string != nil })
        else { return [] }
        var single = request
        single.headers = request.headers.filter { !$0.key.equalsIgnoringCase("Content-Encoding") }
        return operations.map { operation in
            single.body = Data(operation.compactText().utf8)
            let parsed = ParsedRequest(single, trial: trial)
            parsed.runsPredicates = runsPredicates
            return parsed
        }
    }

    private static func operationName(in document: String) -> String? {
        var rest = Array(document.utf8)[...]
        var depth = 0
        var isNameNext = false
        while let byte = rest.first {
            let word = rest.prefix { $0.isAlphanumeric || $0 == ASCII.underscore }
            rest = rest.dropFirst(max(word.count, 1))
            if !word.isEmpty {
                if isNameNext { return String(lossy: word) }
                isNameNext = depth == 0 && ["query", "mutation", "subscription"].contains(String(lossy: word))
            } else if byte == ASCII.hash {
                rest = rest.drop { $0 != ASCII.lineFeed }
            } else if !byte.isSpace {
                if isNameNext { return nil }
                if byte == ASCII.openBrace { depth += 1 }
                if byte == ASCII.closeBrace { depth -= 1 }
            }
        }
        return nil
    }
}

extension Data {
    var startsAsJSONList: Bool { first { !$0.isSpace } == ASCII.openBracket }
}
#endif
