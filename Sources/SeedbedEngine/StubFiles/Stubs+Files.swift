#if HAS_ENGINE
extension Stubs {
    /// The stubs of a file. A relative path is looked up beside the calling source file, then in the working directory.
    ///
    /// ```swift
    /// let stubs = try Stubs(file: "Fixtures/feed.json")
    /// ```
    ///
    /// An app reads stub files and HAR files. A test also reads OpenAPI documents and the files of WireMock, DVR and
    /// json-server. A document only answers: `Stubs(openAPI:)` also holds the traffic to it.
    public init(file path: String, relativeTo source: StaticString = #filePath) throws {
        self = try OtherFormats.stubs(at: locate(path, beside: source))
    }

    /// The stubs of a file or a folder that is a resource of `bundle`.
    ///
    /// ```swift
    /// let stubs = try Stubs(file: "feed.json", in: .module)
    /// ```
    public init(file name: String, in bundle: Bundle) throws {
        self = try OtherFormats.stubs(at: locate(name, in: bundle))
    }
}
#endif
