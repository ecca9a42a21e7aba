import SeedbedEngine

/// One mapping. It becomes several stubs where it matches this or that.
struct WireMockMapping {
    private static let keys: Set = [
        "request", "response", "priority", "scenarioName", "requiredScenarioState", "newScenarioState", "id", "uuid",
        "name", "persistent", "metadata", "insertionIndex", "$schema",
    ]

    let json: JSON
    /// `nil` where it may name no file.
    let folder: WireMockFolder?
    /// Whether its response may be a template without asking for that.
    let fillsAll: Bool

    private static let usualPriority = 5

    private var priority: Int { get throws { try json.count("priority") ?? Self.usualPriority } }

    func stubs(source: String, scenarios: WireMockScenarios) throws -> [Stub] {
        _ = try json.given(in: "a mapping", known: Self.keys)
        guard let given = json.given("request") else { throw SeedbedError.invalid("it has no \"request\"") }
        let request = WireMockRequest(given, source: source)
        if let problem = request.problem { throw problem }
        let priority = try self.priority
        return try responses(json.given("response") ?? .object([])).flatMap { path, response in
            try request.patterns.compactMap { pattern in
                var stub = Stub(pattern).priority(priority)
                stub.response = response
                try scenarios.apply(json, to: &stub)
                let url = try stub.compiled()
                guard let path else { return stub }
                let matcher = Matcher(pattern, url: url)
                let request = ParsedRequest(StubRequest(method: pattern.method ?? "GET", url: path))
                guard matcher.matchesRoute(of: request) else { return nil }
                stub.pattern.url = path
                stub.pattern = stub.pattern.withAnyQuery
                return stub
            }
        }
    }

    /// What takes the place of a mapping that is skipped: stubs that fail each request that it might have answered.
    func misses(because reason: String, source: String, scenarios: WireMockScenarios) -> [Stub] {
        guard let given = json.members?.last(where: { $0.key.equalsIgnoringCase("request") })?.value,
            given.members != nil
        else { return [] }
        return WireMockRequest(given, source: source).patterns.compactMap { pattern in
            var stub = Stub(pattern).priority((try? priority) ?? Self.usualPriority)
            try? scenarios.apply(json, to: &stub)
            stub.response = .miss(because: reason)
            return (try? stub.compiled()) == nil ? nil : stub
        }
    }
}
