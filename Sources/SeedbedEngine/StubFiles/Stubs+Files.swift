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

/// The path of a file that a test names: absolute, beside the test's source file, or in the working directory.
package func locate(_ path: String, beside source: StaticString) throws -> String {
    guard !path.hasPrefix("/") else { return path }
    let folders = [folder(of: "\(source)"), FileManager.default.currentDirectoryPath]
    guard let found = folders.map({ "\($0)/\(path)" }).first(where: FileManager.default.fileExists) else {
        throw SeedbedError.invalid("there is no file \(quoted(path)) in \(folders[0]) or in \(folders[1])")
    }
    return found
}

/// The path of a bundle's resource.
package func locate(_ name: String, in bundle: Bundle) throws -> String {
    let path = (bundle.resourcePath ?? bundle.bundlePath) + "/" + name
    if FileManager.default.fileExists(atPath: path) { return path }
    guard let localized = bundle.path(forResource: name, ofType: nil) else {
        throw SeedbedError.invalid("there is no resource \(quoted(name)) in \(bundle.bundlePath); add it to the target")
    }
    return localized
}
#endif
