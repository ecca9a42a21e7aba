#if HAS_ENGINE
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
