import SeedbedEngine

/// A file, a folder or a text that stubs are wanted from, in any format.
package struct StubInput {
    /// Its path, or what errors call the text.
    package let name: String
    /// What the paths in it are relative to. With `nil` it may name no file.
    package let folder: String?
    package let isFolder: Bool
    /// Empty for a folder.
    package var data: Data
    /// How to read it, if it is an OpenAPI document.
    package var specOptions = SpecOptions()
    /// Whether WireMock's responses are templates also where their mapping does not ask for that.
    package var fillsAllTemplates = true

    package init(path: String) throws {
        var isDirectory: ObjCBool = false
        isFolder = FileManager.default.fileExists(atPath: path, isDirectory: &isDirectory) && isDirectory.boolValue
        name = path
        folder = isFolder ? path : SeedbedBase.folder(of: path)
        data = isFolder ? Data() : try readFile(at: path)
        guard !isFolder || format != nil else {
            throw SeedbedError.invalid(
                "cannot read \(printable(path)): it is a folder, not a file, and has no folder of WireMock's mappings in it"
            )
        }
    }

    package init(text: Data, name: String) { (self.name, folder, isFolder, data) = (name, nil, false, text) }

    /// `nil` for a stub file.
    package var format: (any StubFormat)? { stubFormats.first { $0.recognizes(self) } }

    package func stubs() throws -> Stubs {
        var stubs =
            try format?.stubs(in: self)
            ?? StubFile.parse(data, name: name, folder: folder) { path in
                let included = try StubInput(path: path)
                return try included.format?.stubs(in: included)
            }
        if folder != nil, !stubs.files.contains(name) { stubs.files.append(name) }
        return stubs
    }

    /// The recorded traffic on `hosts`, or all of it if there are none. It is `nil` if the input is not traffic.
    package func capture(on hosts: [String]) throws -> Capture? {
        var seen: Set<String> = []
        let capture = try format?.capture(in: self) { url in
            guard !hosts.isEmpty else { return true }
            seen.insert(NormalURL(url)?.host ?? "")
            return hosts.contains { NormalURL(url)?.isOn(host: $0) == true }
        }
        guard let capture, !hosts.isEmpty, capture.exchanges.isEmpty, capture.warnings.isEmpty else { return capture }
        let present = shortened(seen.subtracting([""]).sorted().joined(separator: ", "), to: 500)
        throw SeedbedError.invalid(
            "\(name) has no entry for \(hosts.joined(separator: " or ")). Its hosts are: \(present).")
    }

    /// The first of `keys` at the top of a JSON object, or `stubs` or `log` if that comes before it.
    func firstKey(among keys: Set<String>) -> String? { OtherFormats.firstTopKey(in: data, name: name, among: keys) }
}
