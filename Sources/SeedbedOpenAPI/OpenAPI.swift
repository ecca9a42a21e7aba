import SeedbedEngine

/// An OpenAPI 3.0, 3.1 or Swagger 2.0 document, which gives stubs, and which stubs and requests can be held to.
///
/// ```swift
/// let api = try OpenAPI("openapi.yaml")
/// let stubs = try Stubs {
///     try Stubs(openAPI: api)
///     try api.stubs(for: "getPost", status: 404)
/// }
/// ```
///
/// Read a large document once, into a `static let`, and share it among tests.
///
/// ### Stubs from a spec
///
/// Each operation answers under each of its servers, whatever the query. `servers:` in Swift, and `--spec-server URL`,
/// put other base URLs in their place. A server's variable with no `enum` takes any value within its label of the host
/// or its segment of the path. One that stands for a scheme, a port or a whole host keeps its default.
///
/// A stub gives:
///
/// - Status: the lowest 2xx, else `default` as 200, else the first.
/// - Media type: the one that `Accept` prefers, else JSON, else the first.
/// - Body: the response's first example, which may be a local `externalValue`. Without one it is made from the schema.
///   In NDJSON or an event stream, each item of an array is a line or an event.
/// - Headers: those that the response documents.
///
/// A made body is valid against its schema and the same on each run. It has the schema's own examples where they are
/// valid, and otherwise values that suit the `format` and the name. An array has an item. A schema stands at most once
/// within itself, and optional objects are left out past 8 levels or 1,000 values. Where Seedbed finds no valid body,
/// the operation has no stub, and a warning says why.
///
/// ### What is read
///
/// Schemas follow JSON Schema 2020-12, with `nullable`, Boolean `exclusiveMinimum` and `exclusiveMaximum`,
/// `discriminator`, `readOnly` and `writeOnly`. A `$ref` can lead into another local file and in a cycle; a URL is
/// never fetched. YAML is 1.2 with the merge key `<<`, so `no` and `2024-01-15` are strings. Callbacks and webhooks get
/// no stubs.
///
/// A broken document is refused with its file, line and column. An odd operation is skipped with a warning, and an
/// unknown keyword gets one too. A value is a breach if its schema has a broken `$ref`, a keyword that cannot be read,
/// or `$dynamicRef`, `$recursiveRef` or `dependencies`, which are not supported.
///
/// The limits are:
///
/// - One file: 64 MiB, 4 million values, 100 levels.
/// - The files of a spec: 5,000.
/// - What YAML aliases add to a file: 16 MiB.
/// - The URLs from one server's variables: the first 32.
/// - Schemas applied to a value: 100,000, and 200 more for each value in it; 1,000 within each other.
/// - A made body: 1 MiB of strings and examples, and 200,000 schemas applied.
/// - One match of a `pattern`: 0.5 seconds of processor time, or less if Foundation gives up first.
///
/// A value whose check meets a limit counts as a breach.
public struct OpenAPI: Sendable {
    let spec: Spec
    package let contract: SpecContract
    /// The warnings that stubs have been given, so that a spec which tests share reports each once.
    private let reported = Locked<Set<String>>([])

    /// Reads a document in JSON or YAML, and the local files that it refers to.
    ///
    /// - Parameters:
    ///   - path: A relative one is looked up beside the calling source file, then in the working directory.
    ///   - servers: Base URLs to use in place of the document's, such as that of a staging server.
    ///   - source: The calling source file.
    /// - Throws: A `SeedbedError` with the file, line, column and cause, if the document is broken.
    public init(_ path: String, servers: [String] = [], relativeTo source: StaticString = #filePath) throws {
        let path = try locate(path, beside: source)
        try self.init(data: readFile(at: path), path: path, servers: servers)
    }

    /// Reads a document that is a resource of `bundle`.
    ///
    /// ```swift
    /// let api = try OpenAPI("openapi.yaml", in: .module)
    /// ```
    public init(_ name: String, servers: [String] = [], in bundle: Bundle) throws {
        try self.init(locate(name, in: bundle), servers: servers)
    }

    /// - Parameter read: Gives a file that a reference names.
    package init(
        data: Data, path: String, servers: [String] = [], read: @escaping @Sendable (String) throws -> Data = readFile
    ) throws {
        let servers = try servers.map(Server.init)
        spec = try withLargeStack {
            do {
                return try SpecReader.read(Documents(data, path: path, read: read), servers: servers)
            } catch let flaw as Flaw {
                throw SeedbedError.invalid(flaw.description)
            }
        }
        contract = SpecContract(spec)
    }

    /// What was passed over, each with its file, line and column: odd operations, and keywords that are not checked.
    public var warnings: [String] { spec.warnings }

    /// One operation's stubs, for each of its servers, with the response that ``response(of:status:example:mediaType:changing:)``
    /// gives.
    ///
    /// ```swift
    /// try network.stub(api.stubs(for: "listPosts", changing: ["[0].title": "Hello"]))
    /// ```
    public func stubs(
        for operation: String, status: Int? = nil, example: String? = nil, mediaType: String? = nil,
        changing changes: KeyValuePairs<String, (any Encodable)?> = [:], file: StaticString = #filePath,
        line: UInt = #line
    ) throws -> Stubs {
        let endpoint = try endpoint(named: operation)
        let pick = Pick(
            status: status, example: example, mediaType: mediaType, changes: try changes.map(FieldChange.init))
        let source = RequestPattern.Source.code(CallSite(file, line))
        return try withLargeStack { [spec] in
            try endpoint.naming { Stubs(try ResponseMaker(spec).stubs(of: endpoint, pick, source: source)) }
        }
    }

    /// One of an operation's responses, for a sequence, a closure or a stub with conditions.
    ///
    /// ```swift
    /// try Stub.get("/posts").status(503).then(api.response(of: "listPosts", example: "empty"))
    /// ```
    ///
    /// - Parameters:
    ///   - operation: Its `operationId`, or its method and path as in `GET /posts/{id}`.
    ///   - status: Which response. Without it: the one that has `example`, or else the usual one.
    ///   - example: The name of one of the response's `examples`.
    ///   - mediaType: Which of the response's media types. Without it: JSON, if there is that.
    ///   - changes: New values for places in the body, such as `author.name` or `tags[0]`. `nil` is `null`.
    /// - Returns: The response.
    /// - Throws: A `SeedbedError` if the spec lacks what is named, or if a change breaks the schema.
    public func response(
        of operation: String, status: Int? = nil, example: String? = nil, mediaType: String? = nil,
        changing changes: KeyValuePairs<String, (any Encodable)?> = [:]
    ) throws -> StubResponse {
        let endpoint = try endpoint(named: operation)
        let pick = Pick(
            status: status, example: example, mediaType: mediaType, changes: try changes.map(FieldChange.init))
        return try withLargeStack { [spec] in
            try endpoint.naming { try ResponseMaker(spec).response(of: endpoint, pick) }
        }
    }

    package var files: [String] { spec.files }
    package var operationCount: Int { spec.endpoints.count }

    /// Those of `warnings` that this has not returned before.
    func unreported(_ warnings: [String]) -> [String] {
        reported.withLock { reported in warnings.filter { reported.insert($0).inserted } }
    }

    func endpoint(named name: String) throws -> Endpoint {
        let (method, path) = name.trimmed.cut(at: " ")
        let route = path.map { "\(method.uppercased()) \($0.trimmed)" }
        let found = spec.endpoints.filter { $0.id == name || $0.route == route }
        guard found.count < 2 else {
            throw SeedbedError.invalid(
                "several operations of \(spec.name) are called \(quoted(name)); write \(alternatives(found.map { quoted($0.route) }))"
            )
        }
        if let endpoint = found.first { return endpoint }
        let names = spec.endpoints.map { name.hasBytes("/") ? $0.route : $0.id ?? $0.route }
        let hint = names.isEmpty ? "" : "; did you mean \(quoted(nearest(to: name, among: names)))?"
        throw SeedbedError.invalid("\(spec.name) has no operation \(quoted(name))\(hint)")
    }
}
