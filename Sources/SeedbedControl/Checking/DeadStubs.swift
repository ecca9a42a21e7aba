import SeedbedCore

/// Finds stubs that can never answer.
package enum DeadStubs {
    /// One sentence for each such stub.
    package static func warnings(for stubs: Stubs) throws -> [String] {
        let engine = Engine(unmatched: .fail)
        try engine.add(stubs)
        let states = reachableStates(in: stubs.all)
        return engine.stubs.compactMap { installed in
            let (stub, conditions) = (installed.stub, installed.stub.pattern.conditions)
            let cause: String
            if let state = stub.requiredStates.first(where: { !states.contains($0) }) {
                let hint = states.isEmpty ? "" : "; did you mean \(quoted(nearest(to: state, among: states.sorted())))?"
                cause = "no stub that can answer sets the state \(quoted(state))\(hint)"
            } else if stub.pattern.method == "GET",
                conditions.json != nil || !conditions.form.isEmpty || conditions.text?.isEmpty == false
            {
                cause = "it wants a body, which a GET does not have"
            } else if let rival = rival(of: installed, in: engine) {
                cause = "\(rival.stub) takes all its requests"
            } else {
                return nil
            }
            return "\(stub) can never answer: \(cause)"
        }
    }

    private static func reachableStates(in stubs: [Stub]) -> Set<String> {
        var states: Set<String> = []
        var waiting = stubs.filter { $0.responses.contains { !$0.setStates.isEmpty } }
        while case let able = waiting.filter({ states.isSuperset(of: $0.requiredStates) }), !able.isEmpty {
            waiting.removeAll { states.isSuperset(of: $0.requiredStates) }
            states.formUnion(able.flatMap(\.responses).flatMap(\.setStates))
        }
        return states
    }

    /// A stub is dead if others answer even its least ordinary requests: those with a value that no pattern names
    /// for each wildcard, and with no more headers, fields and states than it asks for.
    private static func rival(of installed: InstalledStub, in engine: Engine) -> InstalledStub? {
        var rival: InstalledStub?
        for request in oddRequests(for: installed) {
            guard installed.matcher.matches(ParsedRequest(request)),
                let winner = engine.match(request, assuming: Set(installed.stub.requiredStates)), winner !== installed
            else { return nil }
            rival = rival ?? winner
        }
        return rival
    }

    private static func oddRequests(for installed: InstalledStub) -> [StubRequest] {
        let odd = "zq9x7"
        func filled(_ value: JSON) -> JSON {
            if value == .any { return .string(odd) }
            return value.elements.map { .array($0.map(filled)) } ?? value.members.map {
                .object($0.map { .init($0.key, filled($0.value)) })
            } ?? value
        }
        let (pattern, url, conditions) = (
            installed.stub.pattern, installed.matcher.url, installed.stub.pattern.conditions
        )
        var request = StubRequest(method: pattern.method ?? "ODD", url: "")
        for field in conditions.headers { request.headers[field.name] = field.value ?? odd }
        var json = conditions.json.map(filled)
        if let operation = conditions.graphQL {
            json = .object((json?.members ?? []) + [.init("operationName", .string(operation))])
        }
        let form = conditions.form.map { percentEncoded($0.name) + "=" + percentEncoded($0.value ?? odd) }.joined(
            separator: "&")
        request.body = Data((conditions.text ?? json?.compactText() ?? form).utf8)

        let origin = url.normal.origin.isEmpty ? "https://*" : url.normal.origin
        let query = url.items.map { "\($0.name)=\($0.value.shape)" } + (url.isOpen ? ["*=*"] : [])
        let depths = url.segments?.contains { $0.text == "**" } == true ? [0, 1, 2, 9] : [0]
        return depths.map { depth in
            let path = url.segments?.map { $0.text == "**" ? String(repeating: "/*", count: depth) : "/" + $0.shape }
                .joined()
            request.url = (origin + (path ?? url.normal.path) + "?" + query.joined(separator: "&")).pieces("*").joined(
                separator: odd)
            return request
        }
    }
}
