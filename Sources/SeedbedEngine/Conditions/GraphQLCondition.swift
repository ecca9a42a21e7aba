#if HAS_ENGINE
extension RequestBuilder {
    /// Requires a GraphQL operation of this name, sent by `POST` or `GET`, alone or in a batch.
    ///
    /// ```swift
    /// Stub.post("/graphql").matching(graphQL: "Feed").json(#"{"data": {"posts": []}}"#)
    /// ```
    ///
    /// Without `operationName`, the document's first operation counts.
    ///
    /// ### GraphQL batches
    ///
    /// When a body is a list of operations and a stub names one of them, each operation is matched on its own, in
    /// order, and the answer is the list of their JSON bodies. The journal has one request, which a verification of any
    /// of its operations matches.
    ///
    /// - An operation has no stub: the batch is a miss, under either policy.
    /// - An operation's stub has a fault, or a status from 300 up: that is the whole batch's answer.
    /// - Delays and headers: the longest delay, and the headers of all.
    /// - An operation's stub goes to the network, streams, or has no JSON body: the request fails and says so.
    /// - A stub matches the whole batch by its body, or answers it with a list: that stub answers alone.
    public func matching(graphQL operation: String) -> Self { requiring(GraphQLCondition(operation: operation)) }
}

struct GraphQLCondition {
    let operation: String
}

extension GraphQLCondition: Condition {
    static let key = "graphql"
    static let isPerOperation = true

    init(from reader: StubReader) throws { operation = try reader.json.string() }

    var written: JSON { .string(operation) }
    var queryItems: Set<String> { ParsedRequest.graphQLItems }

    func adding(_ other: Self) throws -> Self {
        guard self == other else {
            throw SeedbedError.invalid(
                "an operation cannot be both \(quoted(operation)) and \(quoted(other.operation)); write a stub for "
                    + "each, and together they answer a batch too")
        }
        return self
    }

    func describe(in outline: inout RequestOutline) { outline.operation = operation }

    func differences(from request: ParsedRequest) -> [Difference] {
        let actual = request.graphQLOperation
        guard actual != operation else { return [] }
        return [Difference("GraphQL operation", has: actual.map(quoted), wants: quoted(operation))]
    }

    var fingerprints: [Int] { [operation.hashValue] }

    static func fingerprints(of request: ParsedRequest) -> [Int] {
        request.graphQLOperation.map { [$0.hashValue] } ?? []
    }
}
#endif
