#if HAS_ENGINE
import Foundation

/// Turns traffic into the stubs that replay it. The result does not depend on how different requests interleaved.
package enum ReplayPlan {
    package static func stubs(for exchanges: [Exchange], sourceName: String) -> [Stub] {
        var routes: [String: [Exchange]] = [:]
        for exchange in exchanges.sorted(by: { $0.number < $1.number }) {
            let url = NormalURL(pattern(for: exchange.request.url), wildcards: true)
            routes["\(url?.origin ?? "")\(url?.target ?? "") \(exchange.request.method)", default: []].append(exchange)
        }
        return routes.keys.sorted().flatMap { key in
            let group = routes[key] ?? []
            let url = group.map { pattern(for: $0.request.url) }.min() ?? ""
            return variants(in: group).map { conditions, members in
                let source = RequestPattern.Source.named("\(sourceName), entry \(members[0].number)")
                var stub = Stub(RequestPattern(method: members[0].request.method, url: url, source: source))
                var replies = members.map(\.reply)
                while replies.count > 1 && replies[replies.count - 1] == replies[replies.count - 2] {
                    replies.removeLast()
                }
                (stub.pattern.conditions, stub.responses) = (conditions, replies.map(StubResponse.init))
                return stub
            }
        }
    }

    /// The URL as a literal, without credentials or fragment, and with a wildcard for whatever was redacted.
    private static func pattern(for url: String) -> String {
        let (base, query) = URLPattern.literal(url.cut(at: "#").before).cut(at: "?")
        var pieces = base.pieces("/")
        if pieces.count > 2 && !pieces[0].isEmpty { pieces[2] = pieces[2].pieces("@").last ?? "" }
        guard url.hasBytes(Exchange.redacted) else {
            return pieces.joined(separator: "/") + (query.map { "?" + $0 } ?? "")
        }
        for index in pieces.indices.dropFirst(pieces[0].isEmpty ? 0 : 3) where pieces[index].hasBytes(Exchange.redacted)
        {
            pieces[index] = pieces[index].components(separatedBy: Exchange.redacted).joined(separator: "*")
        }
        let items = query?.pieces("&").map { item in
            let (name, value) = item.cut(at: "=")
            return name.hasBytes(Exchange.redacted)
                ? "*" : value?.hasBytes(Exchange.redacted) == true ? name + "=*" : item
        }
        return pieces.joined(separator: "/") + (items.map { "?" + $0.joined(separator: "&") } ?? "")
    }

    /// Splits one route's exchanges by GraphQL operation, and then by body if the bodies differ.
    private static func variants(in group: [Exchange]) -> [(RequestPattern.Conditions, [Exchange])] {
        let candidates = group.map { ParsedRequest($0.request) }
        let operations = Dictionary(grouping: group.indices) { index in
            group[index].request.body.isEmpty ? "" : candidates[index].graphQLOperation ?? ""
        }
        return operations.sorted { $0.key < $1.key }.flatMap { operation, indices in
            var bodies: [String: (conditions: RequestPattern.Conditions, members: [Exchange])] = [:]
            // A GraphQL document is long, and tells nothing apart unless it differs.
            let omitsQuery = operation != "" && Set(indices.map { candidates[$0].json?["query"]?.string }).count == 1
            for index in indices {
                let (conditions, key) =
                    indices.count == 1 ? (.init(), "") : describe(candidates[index], omitsQuery: omitsQuery)
                bodies[key, default: (conditions, [])].members.append(group[index])
            }
            // A body that contains another matches both stubs. The one added last wins, so larger ones come later.
            return bodies.sorted { ($0.key.utf8.count, $0.key) < ($1.key.utf8.count, $1.key) }.map { _, variant in
                var conditions = bodies.count == 1 ? RequestPattern.Conditions() : variant.conditions
                conditions.graphQL = operation.isEmpty || operation.hasBytes(Exchange.redacted) ? nil : operation
                return (conditions, variant.members)
            }
        }
    }

    /// The conditions that recognize a request's body, and text that is equal for equal conditions.
    private static func describe(_ candidate: ParsedRequest, omitsQuery: Bool) -> (RequestPattern.Conditions, String) {
        var conditions = RequestPattern.Conditions()
        let request = candidate.request
        let parts = FormField.parts(of: request)
        if let json = candidate.json {
            let others = json.members?.filter { $0.key != "query" && $0.key != "operationName" }
            let telling = omitsQuery ? others.map(JSON.object) ?? json : json
            conditions.json = condition(telling)
            return (conditions, "j" + (conditions.json?.compactText() ?? ""))
        } else if parts != nil || MediaType.essence(request.header("Content-Type")) == MediaType.form {
            let files = Set((parts ?? []).filter(\.isFile).map(\.name))
            conditions.form = candidate.form.sorted { $0.name < $1.name }.map { field in
                .init(
                    field.name,
                    files.contains(field.name) || field.value.hasBytes(Exchange.redacted) ? nil : field.value)
            }
            let key = conditions.form.map {
                percentEncoded($0.name) + ($0.value.map { "=" + percentEncoded($0) } ?? "")
            }
            return (conditions, key.joined(separator: "&"))
        } else if let text = String(exactly: request.body), !text.isEmpty, !text.hasBytes(Exchange.redacted) {
            conditions.text = text
            return (conditions, "t" + text)
        }
        return (conditions, "")
    }

    /// Keys are sorted, as `JSONEncoder` orders them anew in every run.
    private static func condition(_ value: JSON) -> JSON {
        switch value {
        case .string(let text) where text.hasBytes(Exchange.redacted): .any
        case .array(let elements): .array(elements.map(condition))
        case .object(let members):
            .object(
                members.filter { !$0.key.hasBytes(Exchange.redacted) }.sorted { $0.key < $1.key }
                    .map { JSON.Member($0.key, condition($0.value)) })
        default: value
        }
    }
}
#endif
