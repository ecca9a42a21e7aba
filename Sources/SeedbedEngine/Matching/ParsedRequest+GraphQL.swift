#if HAS_ENGINE
extension ParsedRequest {
    /// The query items of a GraphQL `GET`, which a stub that names an operation need not list.
    static let graphQLItems: Set<String> = ["query", "operationName", "variables", "extensions"]

    /// The operation's name: the stated one, else that of the document's first operation.
    func findGraphQLOperation() -> String? {
        func field(_ name: String) -> String? { json?[name]?.string ?? request.query(name) }
        if let name = field("operationName"), !name.isEmpty { return name }
        let isDocument = MediaType.essence(request.header("Content-Type")) == "application/graphql"
        return (isDocument ? String(lossy: body) : field("query")).flatMap(Self.operationName)
    }

    /// A batch is a JSON list of operations.
    func splitGraphQLBatch() -> [ParsedRequest] {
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
