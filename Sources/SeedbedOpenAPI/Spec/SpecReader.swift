import SeedbedEngine

/// Reads the operations of an OpenAPI 3.0 or 3.1 document. One that is odd is skipped with a warning.
struct SpecReader {
    private static let methods = ["get", "put", "post", "delete", "options", "head", "patch", "trace"]

    let documents: Documents
    let schemas: SchemaReader
    /// What takes the place of all the spec's servers.
    private let fixedServers: [Server]

    static func read(_ documents: Documents, servers: [Server]) throws -> Spec {
        try documents.upgradeSwagger()
        let isVersion30 = try version(of: documents.root).hasPrefix("3.0")
        let schemas = SchemaReader(documents, ignoresSiblings: isVersion30)
        for component in schemas.components { _ = schemas.schema(component.value) }
        let endpoints = try SpecReader(documents: documents, schemas: schemas, fixedServers: servers).endpoints()
        let set = try schemas.finish()
        return Spec(
            root: documents.root, endpoints: endpoints, isVersion30: isVersion30, files: documents.paths,
            warnings: documents.warnings.lines,
            schemas: set)
    }

    private static func version(of root: Node) throws -> String {
        guard let stated = root["openapi"] else {
            throw root.flaw("this is not an OpenAPI document: it has no \"openapi\" key at its top")
        }
        let version = stated.text ?? ""
        guard ["3.0", "3.1"].contains(version.pieces(".").prefix(2).joined(separator: ".")) else {
            throw stated.flaw("Seedbed reads OpenAPI 3.0 and 3.1, not \(quoted(version))")
        }
        return version
    }

    private func endpoints() throws -> [Endpoint] {
        let servers = try servers(of: documents.root) ?? [.anywhere]
        let paths = try documents.root["paths"].map { try documents.resolved($0).mapping("paths") } ?? []
        var endpoints: [Endpoint] = []
        for entry in paths where !entry.key.hasPrefix("x-") {
            try skipping(entry.key) {
                guard let path = PathTemplate(entry.key) else {
                    throw entry.value.flaw("a path starts with /, and has its braces in pairs")
                }
                let item = try documents.resolved(entry.value)
                let servers = try self.servers(of: item) ?? servers
                for member in try item.mapping("a path's value") {
                    if Self.methods.contains(member.key.lowercased()) {
                        try skipping("\(member.key.uppercased()) \(entry.key)") {
                            endpoints.append(try endpoint(member, in: item, path: path, servers: servers))
                        }
                    } else if member.value["responses"] != nil && !member.key.hasPrefix("x-") {
                        documents.warnings.add("\(quoted(member.key)) is skipped: it is no method", at: member.value)
                    }
                }
            }
        }
        if endpoints.isEmpty { documents.warnings.add("the spec has no operations", at: documents.root) }
        return endpoints
    }

    private func skipping(_ name: String, _ read: () throws -> Void) throws {
        do {
            try read()
        } catch let flaw as Flaw {
            documents.warnings.add("\(shortened(name)) is skipped: \(flaw.cause)", at: flaw.node)
        }
    }

    /// The servers that `node` names, or `nil` if it leaves them to the level above.
    private func servers(of node: Node) throws -> [Server]? {
        guard fixedServers.isEmpty else { return fixedServers }
        var servers: [Server] = []
        for entry in try node["servers"]?.list("servers") ?? [] {
            try skipping("a server") { servers += try Server.expanding(entry, warnings: documents.warnings) }
        }
        var seen: Set<Server> = []
        return servers.isEmpty ? nil : servers.filter { seen.insert($0).inserted }
    }

    private func endpoint(_ member: Node.Member, in item: Node, path: PathTemplate, servers: [Server]) throws
        -> Endpoint
    {
        let node = try documents.resolved(member.value)
        _ = try node.mapping("an operation")
        let own = try parameters(of: node)
        let shared = try parameters(of: item).filter { shared in
            !own.contains { $0.name == shared.name && $0.location == shared.location }
        }
        let body = try node["requestBody"].map(documents.resolved)
        let source = member.value.source
        return Endpoint(
            method: member.key.uppercased(), path: path, id: node["operationId"]?.text,
            source: "\(fileName(of: source.path)):\(source.line(at: member.offset))", node: node,
            servers: try self.servers(of: node) ?? servers, parameters: shared + own,
            body: try body.map { (try content(of: $0), $0["required"]?.flag ?? false) },
            responses: try responses(of: node))
    }
}
