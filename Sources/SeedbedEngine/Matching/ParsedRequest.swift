#if HAS_ENGINE
/// A request being matched. It parses its path and body at most once, and only if a stub asks.
package final class ParsedRequest {
    let request: StubRequest
    let url: NormalURL
    /// Notes a regular expression that ran past its limit. After that, no result of matching this request is reliable.
    package let trial: RegexTrial
    /// Whether a predicate that has not judged the request yet is run. If not, it counts as false.
    var runsPredicates = true
    /// The editor of the scope that the request is in.
    var editor: (any TrafficEditor)?
    /// Whether the editor has put this request in place of the one that was sent.
    var isEdited = false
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
}
#endif
