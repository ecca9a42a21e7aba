#if HAS_ENGINE
/// What the routes decided for a request.
enum Choice {
    case match(Match)
    case unmatched(Stubs.Unmatched)
    /// The operation of a GraphQL batch, counted from 0, that no stub matches.
    case unmatchedOperation(Int)
    case refusal(String)
}

/// The stub that was chosen for a request, and its response.
struct Match {
    var response: StubResponse
    let stub: InstalledStub
    /// How the journal and messages name what answered.
    let label: String
    /// The `Routes.depth` of the scope that has the stub.
    let ownerDepth: Int
    /// Why the body that the stub's conditions need cannot be read.
    var bodyProblem: String?
    /// The delay and the rate that rules add.
    var addedPace: Reply?
    var editor: (any TrafficEditor)?
}

/// What the rules that do not answer add to a request.
struct Slowdown {
    /// The rules, in the order in which they applied.
    var rules: [Match] = []
    var amend: (@Sendable (StubResponse) -> StubResponse)?

    /// Their delays and rates together.
    var pace: Reply { rules.reduce(into: Reply()) { $0.slow(by: $1.response.reply) } }
}
#endif
