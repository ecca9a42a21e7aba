import SeedbedEngine

/// Turns nodes into schemas, each once, and links their references.
final class SchemaReader {
    let documents: Documents
    /// Whether what stands beside a `$ref` is ignored, as in OpenAPI 3.0.
    let ignoresSiblings: Bool
    var patterns: [String: Pattern] = [:]
    private var all: [Schema] = []
    private var known: [ObjectIdentifier: Schema] = [:]
    /// The nodes that an `$id` or an `$anchor` names, by URI.
    private var identified: [String: Node] = [:]
    /// References wait until all that they could name has been read, which also keeps a long chain off the stack.
    private var unlinked: [(schema: Schema, reference: Node, base: Base)] = []

    /// What a reference is relative to: the URI of the nearest `$id`, or else `nil` for its file.
    typealias Base = String?

    init(_ documents: Documents, ignoresSiblings: Bool) {
        self.documents = documents
        self.ignoresSiblings = ignoresSiblings
    }

    /// The schema at `node`. It is complete after ``finish()``.
    func schema(_ node: Node, base outer: Base = nil) -> Schema {
        if let schema = known[ObjectIdentifier(node)] { return schema }
        let schema = Schema(node)
        known[ObjectIdentifier(node)] = schema
        all.append(schema)
        guard let members = node.members else {
            if node.flag == false { schema.types = [] }
            if node.flag == nil && node.scalar != .null {
                let flaw = node.flaw("this is no schema; write a mapping, such as {type: string}")
                schema.unread.append((flaw, .all))
                documents.warnings.add(flaw.cause, at: node)
            }
            return schema
        }
        var base = outer
        if let id = node["$id"]?.text?.cut(at: "#").before, !id.isEmpty {
            base = uri(id, base: outer, near: node)
            identified[uri("", base: base, near: node) + "#"] = node
        }
        for case let anchor? in [node["$anchor"]?.text, node["$dynamicAnchor"]?.text] {
            identified[uri("", base: base, near: node) + "#" + anchor] = node
        }
        if let reference = node["$ref"] { unlinked.append((schema, reference, base)) }
        read(members, into: schema, base: base)
        return schema
    }

    /// Links every reference and discriminator.
    func finish() throws -> SchemaSet {
        var linked = 0
        var heirs: [ObjectIdentifier: [(value: String, schema: Schema)]]?
        // Linking reads further schemas, so the list grows meanwhile.
        while linked < all.count {
            try linkReferences()
            let schema = all[linked]
            linked += 1
            guard schema.parts.discriminator != nil else { continue }
            heirs = heirs ?? heirsOfComponents()
            try linkDiscriminator(of: schema, heirs: heirs?[ObjectIdentifier(schema)] ?? [])
        }
        return SchemaSet(all)
    }

    /// The spec's named schemas.
    var components: [Node.Member] { documents.root["components"]?["schemas"]?.members ?? [] }

    private func linkReferences() throws {
        while let (schema, reference, base) = unlinked.popLast() {
            do {
                schema.parts.reference = try target(of: reference, base: base)
            } catch let flaw as Flaw {
                schema.defect = flaw
                documents.warnings.add("\(flaw.cause), so no value here passes a check", at: reference)
            }
        }
    }

    private func target(of reference: Node, base: Base) throws -> Schema {
        let (address, fragment) = try Documents.parts(of: reference)
        if !identified.isEmpty {
            let uri = uri(address, base: base, near: reference)
            let pointed = identified[uri + "#"].flatMap { Documents.node(at: fragment, in: $0) }
            if let node = identified[uri + "#" + fragment] ?? pointed { return schema(node, base: uri) }
        }
        let root = try documents.file(address, namedBy: reference)
        // A file that is a schema may name its parts, and they may refer to each other by those names.
        if root["$id"] != nil || root["$defs"] != nil { _ = schema(root) }
        let anchored = { self.identified[self.uri("", base: root["$id"]?.text, near: root) + "#" + fragment] }
        guard let node = Documents.node(at: fragment, in: root) ?? anchored() else {
            throw documents.missingTarget(of: reference)
        }
        return schema(node)
    }

    private func uri(_ address: String, base: Base, near node: Node) -> String {
        let base = base ?? URL(fileURLWithPath: node.source.path).standardizedFileURL.absoluteString
        guard !address.isEmpty else { return base }
        return URL(string: address, relativeTo: URL(string: base))?.absoluteString ?? address
    }

    // MARK: Discriminators

    /// For each schema, the named schemas that build on it with `allOf`.
    private func heirsOfComponents() -> [ObjectIdentifier: [(value: String, schema: Schema)]] {
        var heirs: [ObjectIdentifier: [(value: String, schema: Schema)]] = [:]
        for component in components where component.value["allOf"] != nil {
            let heir = schema(component.value)
            for parent in heir.flattened where parent.parts.discriminator != nil {
                heirs[ObjectIdentifier(parent), default: []].append((component.key, heir))
            }
        }
        return heirs
    }

    private func linkDiscriminator(of schema: Schema, heirs: [(value: String, schema: Schema)]) throws {
        var targets: [(value: String, schema: Schema)] = []
        for entry in schema.node["discriminator"]?["mapping"]?.members ?? [] {
            do {
                let named = documents.root["components"]?["schemas"]?[entry.value.text ?? ""]
                targets.append((entry.key, try named.map { self.schema($0) } ?? target(of: entry.value, base: nil)))
            } catch let flaw as Flaw {
                documents.warnings.add("\(flaw.cause), so it is left out", at: entry.value)
            }
        }
        try linkReferences()
        let branches = schema.parts.oneOf + schema.parts.anyOf
        let named = branches.compactMap { branch in
            branch.parts.reference.map { (value: branch.referenceName ?? "", schema: $0) }
        }
        let mapped = Set(targets.map { ObjectIdentifier($0.schema) })
        targets += (branches.isEmpty ? heirs : named).filter { !mapped.contains(ObjectIdentifier($0.schema)) }
        schema.parts.discriminator?.targets = targets
    }
}
