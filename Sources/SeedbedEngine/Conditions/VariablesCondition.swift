#if HAS_ENGINE
extension RequestBuilder {
    /// Requires a GraphQL operation whose variables contain these, by the rules for a JSON body.
    ///
    /// ```swift
    /// Stub.route("/graphql").matching(graphQL: "Post", variables: ["id": 7])
    /// ```
    public func matching(graphQL operation: String, variables: [String: Any?]) -> Self {
        let encode = { try JSON(literal: variables) }
        return matching(graphQL: operation).requiring(
            try VariablesCondition(json: encode(), reencoding: Reencoding(encode)))
    }
}

struct VariablesCondition {
    let json: JSON
    var reencoding = Reencoding()
}

extension VariablesCondition: Condition {
    static let key = "variables"
    static let isPerOperation = true

    init(from reader: StubReader) throws { json = try reader.json.tree() }

    var written: JSON { json }
    var queryItems: Set<String> { ParsedRequest.graphQLItems }

    func validate() throws {
        guard json.members != nil else { throw SeedbedError.invalid("variables are an object, such as {\"id\": 7}") }
        try json.validateWildcards()
    }

    func adding(_ other: Self) throws -> Self {
        Self(
            json: try json.adding(other.json, at: "$"),
            reencoding: .sum((reencoding, json), (other.reencoding, other.json)))
    }

    func describe(in outline: inout RequestOutline) { outline.isComplete = false }

    func differences(from request: ParsedRequest) -> [Difference] {
        json.mismatches(in: Self.variables(of: request), trial: request.trial).map { mismatch in
            Difference("variables \(mismatch.path)", has: mismatch.actualText, wants: mismatch.wantedText)
        }
    }

    /// A `GET` has them as text in its query, and some clients send that text in a body too.
    private static func variables(of request: ParsedRequest) -> JSON {
        let given = request.json?["variables"] ?? request.request.query("variables").map(JSON.string)
        let parsed = given?.string.map { JSON(parsing: Data($0.utf8)) } ?? given
        return parsed.flatMap { $0 == .null ? nil : $0 } ?? .object([])
    }
}
#endif
