import SeedbedEngine

extension Stubs {
    /// The stubs of an OpenAPI document, in which with `remember`, what can be created and read is a collection.
    ///
    /// ```swift
    /// @Test(.stubs(try Stubs(openAPI: "openapi.yaml", remember: true)))
    /// func showsANewPost() async throws { … }
    /// ```
    public init(openAPI path: String, remember: Bool, relativeTo source: StaticString = #filePath) throws {
        try self.init(openAPI: OpenAPI(path, relativeTo: source), remember: remember)
    }

    /// The stubs of `spec`, in which with `remember`, what can be created and read is a collection.
    ///
    /// Each starts with three items. Every other operation keeps its fixed answer, and standard error lists those once.
    public init(openAPI spec: OpenAPI, remember: Bool) throws {
        self = try (remember ? spec.rememberingStubs() : spec.allStubs()).checked(against: spec)
    }
}

extension OpenAPI {
    /// A collection for each resource, and a stub for each other operation. An operation in `statuses` stays a stub.
    package func rememberingStubs(statuses: [(operation: String, status: Int)] = []) throws -> Stubs {
        let picked = Set(try statuses.map { try endpoint(named: $0.operation).route })
        let (collections, routes) = try withLargeStack { [spec] in
            let responses = ResponseMaker(spec)
            var (collections, routes) = ([CollectionDeclaration](), Set<String>())
            for var resource in Resource.all(in: spec.endpoints) {
                resource.operations.removeAll { picked.contains($0.endpoint.route) }
                var maker = CollectionMaker(resource, in: spec, responses: responses)
                guard let json = try? maker.collection(), let first = maker.resource.operations.first else { continue }
                let text = Data(json.compactText().utf8)
                var trial = Stubs()
                trial.collections = [CollectionDeclaration(source: .named(first.endpoint.source)) { _ in text }]
                guard (try? Engine(unmatched: .fail).add(trial)) != nil else { continue }
                collections += trial.collections
                routes.formUnion(maker.resource.operations.map(\.endpoint.route))
            }
            return (collections, routes)
        }
        var stubs = try allStubs(statuses: statuses, except: routes)
        stubs.collections = collections
        let fixed = spec.endpoints.filter { !routes.contains($0.route) }.map { shortened($0.route) }
        let heading =
            "\(spec.name): \(counted(routes.count, "operation")) in \(counted(collections.count, "collection")), "
            + "and \(fixed.count) with a fixed answer\(fixed.isEmpty ? "" : ":")"
        stubs.warnings += unreported([([heading] + fixed).joined(separator: "\n  ")])
        return stubs
    }
}
