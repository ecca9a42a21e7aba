import SeedbedEngine

extension Stubs {
    /// The stubs of a WireMock root folder or mapping file. `Stubs(file:)` reads these too.
    ///
    /// - Parameters:
    ///   - path: A relative one is looked up beside the calling source file, then in the working directory.
    ///   - templates: Whether each response that uses WireMock's helpers or the request is a template, or only those that
    ///     name the `response-template` transformer.
    ///   - source: The calling source file.
    /// - Throws: A `SeedbedError` if a file is broken, or if no mapping can be used.
    public init(wireMock path: String, templates: Bool = true, relativeTo source: StaticString = #filePath) throws {
        var input = try StubInput(path: locate(path, beside: source))
        input.fillsAllTemplates = templates
        self = try WireMockFormat().stubs(in: input)
    }
}

/// WireMock's root folder, its `mappings` folder, or one file of mappings.
package struct WireMockFormat: StubFormat {
    package let name = "a WireMock folder or mapping"

    package func recognizes(_ input: StubInput) -> Bool {
        guard !input.isFolder else { return WireMockFolder(around: input.name) != nil }
        let keys: Set = ["mappings", "request", "priority", "scenarioName"]
        return input.firstKey(among: keys.union(["openapi", "swagger"])).map(keys.contains) ?? false
    }

    package func stubs(in input: StubInput) throws -> Stubs {
        let root = input.folder.flatMap(WireMockFolder.init(around:))
        var stubs = Stubs([], unmatched: .fail)
        var mappings: [(json: JSON, path: String, number: Int?)] = []
        let listing = input.isFolder ? try root?.mappings(in: input.name) : nil
        for path in listing?.files.filter({ $0.lowercased().hasSuffix(".json") }) ?? [input.name] {
            let text = try utf8Text(of: input.isFolder ? readFile(at: path) : input.data, name: path)
            let json = try JSONReader.read(text, name: printable(path), lenient: true) { try $0.tree() }
            let list = json["mappings"]?.elements
            for (index, mapping) in (list ?? [json]).enumerated() {
                mappings.append((mapping, path, list == nil ? nil : index + 1))
            }
            if input.folder != nil { stubs.files.append(path) }
        }
        let scenarios = WireMockScenarios(mappings.map(\.json))
        for (json, path, number) in mappings {
            let place = number.map { ", mapping \($0)" } ?? ""
            let mapping = WireMockMapping(json: json, folder: root, fillsAll: input.fillsAllTemplates)
            let source = fileName(of: path) + place
            do {
                stubs.all += try mapping.stubs(source: source, scenarios: scenarios)
            } catch {
                stubs.warnings.append("\(printable(path))\(place): skipped: \(error)")
                let reason = "\(printable(source)) was skipped: \(error)"
                stubs.all += mapping.misses(because: reason, source: source, scenarios: scenarios)
            }
        }
        if input.isFolder, let root { stubs.all += root.unnamedFiles(warnings: &stubs.warnings) }
        guard stubs.all.contains(where: { $0.response.missReason == nil }) || mappings.isEmpty else {
            let lines = stubs.warnings.prefix(20) + ["\(input.name) is read as WireMock's, and has no mapping to use."]
            throw SeedbedError.invalid(lines.joined(separator: "\n"))
        }
        stubs.files += (listing?.folders ?? []) + (root?.bodyPaths ?? [])
        return stubs
    }
}

/// A feature of a mapping that has no equal in Seedbed.
func unsupported(_ feature: String) -> SeedbedError { .invalid("\(feature) is not supported") }

extension JSON {
    /// The members of an object, without those that are `null`. It throws for a key that is not among `known`,
    /// unless an empty list or object says that its feature is not used.
    func given(in place: String, known: Set<String>? = nil) throws -> [Member] {
        guard let members else { throw SeedbedError.invalid("\(place) must be an object, not \(typeName)") }
        var seen: Set<String> = []
        // Of a repeated key, the last counts.
        let given = members.reversed().filter { seen.insert($0.key).inserted && $0.value != .null }.reversed()
        let used = given.filter { $0.value != .array([]) && $0.value != .object([]) }
        if let known, let other = used.first(where: { !known.contains($0.key) }) {
            let meant = known.first(where: other.key.equalsIgnoringCase).map { "; did you mean \(quoted($0))?" }
            throw SeedbedError.invalid(unsupported("\(quoted(other.key)) in \(place)").message + (meant ?? ""))
        }
        return Array(given)
    }

    func given(_ key: String) -> JSON? { self[key].flatMap { $0 == .null ? nil : $0 } }

    func text(_ key: String) throws -> String? {
        guard let value = given(key) else { return nil }
        guard let text = value.scalarText else { throw SeedbedError.invalid("\(quoted(key)) must be a string") }
        return text
    }

    func count(_ key: String) throws -> Int? {
        try text(key).map { text in
            guard let count = Double(text).flatMap(Int32.init(exactly:)) else {
                throw SeedbedError.invalid("\(quoted(key)) must be a whole number")
            }
            return Int(count)
        }
    }

    func flag(_ key: String) -> Bool { self[key]?.scalarText?.lowercased() == "true" }
}
