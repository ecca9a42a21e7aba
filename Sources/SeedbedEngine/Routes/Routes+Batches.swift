#if HAS_ENGINE
// A GraphQL batch is one request in the journal, and each of its operations is matched on its own.
extension Routes {
    var answersBatches: Bool { table.hasOperations || outer.contains { $0.table.hasOperations } }

    /// Whether a stub names one of the request's operations, and no stub was written for the batch as a whole: one
    /// with a condition on the body, or that answers with a list.
    func isBatch(_ parsed: ParsedRequest, assuming assumed: Set<String>) -> Bool {
        guard !parsed.request.body.isEmpty else { return false }
        table.load(near: parsed)
        guard answersBatches, !parsed.batch.isEmpty else { return false }
        if let whole = find(parsed, assuming: assumed)?.stub.stub,
            whole.pattern.conditions.bodyCount > 0 || whole.response.reply.body.startsAsJSONList
        {
            return false
        }
        return parsed.batch.contains {
            find($0, assuming: assumed)?.stub.stub.pattern.conditions.isPerOperation == true
        }
    }

    /// Takes the operations in order, so that each sees the states that those before it set.
    func chooseForBatch(_ parsed: ParsedRequest) -> Choice {
        // Try the later operations first. If a regular expression runs past its limit on one, no sequence has advanced.
        for operation in parsed.batch.dropFirst() { _ = find(operation, assuming: []) }
        var matches: [Match] = []
        var operations: [BatchResponder.Operation] = []
        for (index, operation) in parsed.batch.enumerated() {
            guard let match = nextMatch(for: operation) else { return .unmatchedOperation(index) }
            matches.append(match)
            operations.append(
                .init(
                    request: match.stub.matcher.capturing(operation.request), label: match.label,
                    response: match.response)
            )
        }
        var seen: Set<String> = []
        let label = matches.map(\.label).filter { seen.insert($0).inserted }.joined(separator: " and ")
        return .match(
            Match(
                response: BatchResponder.response(to: operations), stub: matches[0].stub, label: label,
                ownerDepth: matches[0].ownerDepth))
    }
}
#endif
