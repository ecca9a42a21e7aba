#if HAS_ENGINE
import Foundation

extension Matcher {
    /// How far a request is from matching; 0 if it matches. The path weighs most.
    package func distance(to candidate: ParsedRequest) -> Int {
        var distance = 0
        if !url.matchesPath(of: candidate) {
            let wanted = Array(url.normal.path.lowercased().utf8)
            let actual = Array(candidate.url.path.lowercased().utf8)
            let start = zip(wanted, actual).prefix(while: ==).count
            let end = zip(wanted[start...].reversed(), actual[start...].reversed()).prefix(while: ==).count
            distance += 20 + 4 * (max(wanted.count, actual.count) - start - end)
        }
        if !ignoresOrigin && !url.matches(origin: candidate.url.origin) { distance += 12 }
        if !matchesMethod(of: candidate) { distance += 10 }
        let (missing, extra) = url.compare(query: candidate.url.query, admitting: admittedItems)
        distance += min(9, 2 * (missing.count + extra.count))
        if !matchesHeaders(of: candidate) { distance += 2 }
        if !matchesBody(of: candidate) { distance += 2 }
        if let operation = pattern.conditions.graphQL, operation != candidate.graphQLOperation { distance += 2 }
        return distance
    }

    /// One line for each way in which the request differs. `owner` is what to call the pattern, as in "the stub".
    package func differences(from candidate: ParsedRequest, owner: String) -> [String] {
        var lines: [String] = []
        func add(_ place: String, _ actual: String?, _ wanted: String) {
            lines.append("\(place): the request has \(actual ?? "none"), \(owner) wants \(wanted)")
        }
        func wanted(_ field: RequestPattern.Field) -> String {
            field.value.map { masked($0, named: field.name) } ?? "any value"
        }
        func decoded(_ text: String) -> String { String(lossy: percentDecoded(text)) }
        let (request, conditions) = (candidate.request, pattern.conditions)

        if !matchesMethod(of: candidate) { add("method", shortened(request.method), pattern.method ?? "") }
        if !ignoresOrigin && !url.matches(origin: candidate.url.origin) {
            add("origin", shortened(candidate.url.origin), url.normal.origin)
        }
        if !url.matchesPath(of: candidate) { lines.append("path: " + pathDifference(candidate.url.path, owner: owner)) }
        var (missing, extra) = url.compare(query: candidate.url.query, admitting: admittedItems)
        for item in missing.prefix(5) {
            let name = decoded(item.name)
            let actual = (extra + candidate.url.query).first { $0.name == item.name }
            let value = item.value.isAnything ? nil : decoded(item.value.text)
            add(
                "query \(quoted(name))", actual.map { masked(decoded($0.value), named: name) },
                wanted(.init(name, value)))
            extra.removeAll { $0.name == item.name }
        }
        for item in extra.prefix(5) {
            lines.append(
                "query \(quoted(decoded(item.name))): the request has it, \(owner) does not; &* admits any items")
        }
        for header in conditions.headers where !Self.has(header: header, candidate) {
            add(
                "header \(header.name)", request.header(header.name).map { masked($0, named: header.name) },
                wanted(header))
        }
        for field in conditions.form where !Self.has(field: field, candidate) {
            add(
                "form \(quoted(field.name))", request.form(field.name).map { masked($0, named: field.name) },
                wanted(field))
        }
        if let operation = conditions.graphQL, operation != candidate.graphQLOperation {
            add("GraphQL operation", candidate.graphQLOperation.map(quoted), quoted(operation))
        }
        if let text = conditions.text, Data(text.utf8) != request.body {
            // Free text has no names to tell a credential by, so none of it is shown.
            let same = zip(text.utf8, request.body).prefix(while: ==).count
            let sizes = (counted(request.body.count, "byte"), counted(text.utf8.count, "byte"))
            add("text", sizes.0, "\(sizes.1); they differ from byte \(same + 1) on")
        }
        if let mismatch = conditions.json?.firstMismatch(in: candidate.json) {
            let path = mismatch.steps.reversed().reduce("$") { path, step in
                step.string.map { JSON.path(path, key: $0) } ?? "\(path)[\(step.scalarText ?? "")]"
            }
            let isSecret = mismatch.steps.contains { SecretNames.standard.contains($0.string ?? "") }
            let absent = candidate.json == nil ? "no JSON body" : nil
            add(
                "json \(path)", mismatch.actual?.summary(isSecret: isSecret) ?? absent,
                mismatch.wanted.summary(isSecret: isSecret))
        }
        return lines
    }

    private func pathDifference(_ actual: String, owner: String) -> String {
        func wouldMatch(_ path: String) -> Bool {
            url.matchesPath(of: ParsedRequest(StubRequest(method: "GET", url: path)))
        }
        if actual.hasSuffix("/") && actual != "/" && wouldMatch(String(actual.dropLast())) {
            return "the request ends in \"/\", \(owner) does not"
        }
        if wouldMatch(actual + "/") { return "\(owner) ends in \"/\", the request does not" }
        let hint = actual.equalsIgnoringCase(url.normal.path) ? "; case matters in a path" : ""
        return "the request has \(quoted(actual)), \(owner) wants \(quoted(url.normal.path))\(hint)"
    }
}

extension JSON {
    fileprivate func summary(isSecret: Bool) -> String {
        switch self {
        case .any: "any value"
        case .object: "an object"
        case .array(let elements): "a list of \(elements.count)"
        case .string(let text): isSecret ? maskText : masked(text, named: "")
        default: isSecret ? maskText : shortened(compactText())
        }
    }
}
#endif
