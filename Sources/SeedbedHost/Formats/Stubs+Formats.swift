// These take the place of the core's initializers wherever this module is imported. The compiler makes that choice, so
// no linker can drop a format.
extension Stubs {
    /// The stubs of a stub file, a HAR file, an OpenAPI document, WireMock's mappings, a DVR cassette or
    /// json-server's `db.json`.
    ///
    /// A relative path is looked up beside the calling source file, then in the working directory. A document only
    /// answers: `Stubs(openAPI:)` also holds the traffic to it.
    ///
    /// ```swift
    /// let stubs = try Stubs(file: "Fixtures/feed.json")
    /// ```
    public init(file path: String, relativeTo source: StaticString = #filePath) throws {
        self = try StubInput(path: locate(path, beside: source)).stubs()
    }

    /// The stubs of a file or a folder in any of those formats that is a resource of `bundle`.
    ///
    /// ```swift
    /// let stubs = try Stubs(file: "feed.json", in: .module)
    /// ```
    public init(file name: String, in bundle: Bundle) throws {
        self = try StubInput(path: locate(name, in: bundle)).stubs()
    }
}

extension ControlAPI {
    /// A control API that takes every format. What it is sent may name no file.
    package init(network: StubNetwork, page: TrafficPage, firstStubs: @escaping @Sendable () -> Stubs) {
        self.init(
            network: network, page: page, read: { try StubInput(text: $0, name: "control").stubs() },
            firstStubs: firstStubs)
    }
}
