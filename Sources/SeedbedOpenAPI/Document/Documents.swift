import SeedbedEngine

/// The files of a spec, each read once, and the references between them. Nothing is ever fetched.
final class Documents {
    /// The first file, as OpenAPI 3 if it is Swagger 2.0. References lead into the file as it is written.
    private(set) var root: Node
    private(set) var isSwagger = false
    let warnings = Warnings()
    private(set) var paths: [String] = []
    private var roots: [String: Node] = [:]
    private var contents: [String: Data] = [:]
    private let read: (String) throws -> Data

    /// - Parameter read: Gives a file that a reference names.
    init(_ data: Data, path: String, read: @escaping (String) throws -> Data = readFile) throws {
        self.read = read
        root = try NodeBuilder.read(SourceText(data, path: path), warnings: warnings)
        roots[Self.identity(of: path)] = root
        roots[path] = root
        paths = [path]
    }

    func upgradeSwagger() throws {
        guard let version = root["swagger"] else { return }
        guard ["2", "2.0"].contains(version.text) else {
            throw version.flaw("Seedbed reads Swagger 2.0, not \(quoted(version.text ?? ""))")
        }
        root = try SwaggerUpgrade(documents: self).root()
        isSwagger = true
    }

    /// The node that `node` stands for: itself, or the end of its chain of `$ref`s.
    func resolved(_ node: Node) throws -> Node {
        var current = node
        for _ in 0..<Limits.nesting {
            guard let reference = current["$ref"] else { return current }
            let (address, fragment) = try Self.parts(of: reference)
            guard let target = Self.node(at: fragment, in: try file(address, namedBy: reference)) else {
                throw missingTarget(of: reference)
            }
            current = target
        }
        throw node.flaw("this $ref leads in a circle, or through more than \(Limits.nesting) others")
    }

    /// The root of the file at `address`, relative to the file that holds `reference`.
    func file(_ address: String, namedBy reference: Node) throws -> Node {
        let path = try path(of: address, namedBy: reference)
        if let known = roots[path] ?? roots[Self.identity(of: path)] { return known }
        let node = try NodeBuilder.read(
            SourceText(bytes(at: address, namedBy: reference), path: path), warnings: warnings)
        roots[Self.identity(of: path)] = node
        roots[path] = node
        return node
    }

    /// The contents of that file.
    func bytes(at address: String, namedBy reference: Node) throws -> Data {
        let path = try path(of: address, namedBy: reference)
        if let known = contents[path] { return known }
        guard paths.count < SpecLimits.files else {
            throw reference.flaw("the spec has more than the limit of \(SpecLimits.files) files")
        }
        do {
            let data = try read(path)
            contents[path] = data
            paths.append(path)
            return data
        } catch {
            throw reference.flaw("\(error)")
        }
    }

    private func path(of address: String, namedBy reference: Node) throws -> String {
        guard !address.hasBytes(":"), !address.hasPrefix("//") else {
            throw reference.flaw(
                "\(quoted(masked(url: address))) is not fetched; save it beside the spec, and refer to it by its path")
        }
        let name = String(lossy: percentDecoded(address))
        let own = reference.source.path
        return name.isEmpty ? own : name.hasPrefix("/") || !own.hasBytes("/") ? name : folder(of: own) + "/" + name
    }

    func missingTarget(of reference: Node) -> Flaw {
        reference.flaw("there is nothing at \(quoted(reference.text ?? ""))")
    }

    /// A reference's file or URI, and its decoded fragment.
    static func parts(of reference: Node) throws -> (address: String, fragment: String) {
        guard let text = reference.scalar?.string else {
            throw reference.flaw("a $ref must be a string; in YAML, put one that starts with # in quotes")
        }
        let (address, fragment) = text.cut(at: "#")
        return (address, String(lossy: percentDecoded(fragment ?? "")))
    }

    /// Follows a JSON pointer (RFC 6901).
    static func node(at pointer: String, in root: Node) -> Node? {
        guard pointer.isEmpty || pointer.hasPrefix("/") else { return nil }
        return pointer.pieces("/").dropFirst().reduce(root as Node?) { node, step in
            if let elements = node?.elements {
                return Int(step).flatMap { elements.indices.contains($0) ? elements[$0] : nil }
            }
            guard step.hasBytes("~") else { return node?[step] }
            return node?[step.replacingOccurrences(of: "~1", with: "/").replacingOccurrences(of: "~0", with: "~")]
        }
    }

    private static func identity(of path: String) -> String {
        URL(fileURLWithPath: path).standardizedFileURL.path
    }
}
