import SeedbedEngine

extension SpecReader {
    /// An operation without `responses`, which 3.1 allows, may answer anything.
    func responses(of operation: Node) throws -> [Response] {
        let entries = try operation["responses"].map { try documents.resolved($0).mapping("responses") } ?? []
        let responses = try entries.filter { !$0.key.hasPrefix("x-") }.map { entry in
            let key = entry.key.lowercased() == "default" ? "default" : entry.key.uppercased()
            let code = Int(key.hasSuffix("XX") ? key.dropLast(2) + "00" : key) ?? 0
            guard key == "default" || key.count == 3 && (100...599).contains(code) else {
                throw entry.value.flaw("\(quoted(entry.key)) is no status; write one such as 200, 4XX or default")
            }
            let node = try documents.resolved(entry.value)
            _ = try node.mapping("a response")
            if node["schema"] != nil { documents.warnings.add(Self.misplacedSchema, at: node) }
            let headers = try (node["headers"]?.mapping("headers") ?? []).map {
                try parameter(documents.resolved($0.value), name: $0.key, location: .header)
            }
            return Response(key: key, headers: headers, content: try content(of: node))
        }
        let anything = Media(type: "*/*", schema: nil, examples: [], encodings: [:])
        return responses.isEmpty ? [Response(key: "default", headers: [], content: [anything])] : responses
    }

    func content(of owner: Node) throws -> [Media] {
        try (owner["content"]?.mapping("content") ?? []).map { entry in
            guard entry.key.hasBytes("/") else { throw entry.value.flaw("\(quoted(entry.key)) is no media type") }
            let node = try documents.resolved(entry.value)
            let styled = (node["encoding"]?.members ?? []).filter {
                $0.value["style"] != nil || $0.value["explode"] != nil
            }
            let encodings = try styled.map { ($0.key, try style(of: $0.value, usually: .form)) }
            let mayBeEmpty = (node["encoding"]?.members ?? []).filter { $0.value["allowEmptyValue"]?.flag == true }
            return Media(
                type: entry.key, schema: node["schema"].map { schemas.schema($0) },
                examples: examples(of: node, isJSON: MediaType.isJSON(entry.key)),
                encodings: Dictionary(encodings) { $1 }, mayBeEmpty: mayBeEmpty.map(\.key))
        }
    }

    func parameters(of owner: Node) throws -> [Parameter] {
        try (owner["parameters"]?.list("parameters") ?? []).map { entry in
            let node = try documents.resolved(entry)
            guard let name = node["name"]?.text,
                let location = Parameter.Location(rawValue: node["in"]?.text?.lowercased() ?? "")
            else { throw node.flaw("a parameter needs a name, and \"in\" must be path, query, header or cookie") }
            return try parameter(node, name: name, location: location)
        }
    }

    private static let misplacedSchema = "a response's \"schema\" is not checked; put it under content and a media type"

    private func parameter(_ node: Node, name: String, location: Parameter.Location) throws -> Parameter {
        let media = try content(of: node).first
        if node["type"] != nil {
            documents.warnings.add("a parameter's \"type\" is not checked; put it under schema", at: node)
        }
        let usual: Style.Kind = location == .query || location == .cookie ? .form : .simple
        return Parameter(
            name: name, location: location, isRequired: node["required"]?.flag ?? false,
            allowsEmpty: node["allowEmptyValue"]?.flag ?? false,
            style: MediaType.isJSON(media?.type)
                ? Style(kind: .json, explodes: false) : try style(of: node, usually: usual),
            schema: node["schema"].map { schemas.schema($0) } ?? media?.schema,
            example: examples(of: node).first, node: node)
    }

    private func style(of node: Node, usually usual: Style.Kind) throws -> Style {
        let name = node["style"]?.text ?? usual.rawValue
        guard let kind = Style.Kind(rawValue: name), kind != .json else {
            let guess = nearest(to: name, among: Style.Kind.allCases.filter { $0 != .json }.map(\.rawValue))
            throw node.flaw("\(quoted(name)) is no style; did you mean \"\(guess)\"?")
        }
        return Style(kind: kind, explodes: node["explode"]?.flag ?? (kind == .form))
    }

    private func examples(of owner: Node, isJSON: Bool = false) -> [Example] {
        var examples = owner["example"].map { [Example(name: "", node: $0)] } ?? []
        for entry in owner["examples"]?.members ?? [] {
            do {
                examples.append(try example(entry, isJSON: isJSON))
            } catch {
                let flaw = error as? Flaw ?? entry.value.flaw("\(error)")
                documents.warnings.add("an example is not used: \(flaw.cause)", at: flaw.node)
            }
        }
        return examples
    }

    private func example(_ entry: Node.Member, isJSON: Bool) throws -> Example {
        let node = try documents.resolved(entry.value)
        if let value = node["value"] { return Example(name: entry.key, node: value) }
        guard let link = node["externalValue"], let address = link.text else {
            throw entry.value.flaw("it has no \"value\"")
        }
        var data = try documents.bytes(at: address, namedBy: link)
        if isJSON {
            data = try utf8Text(of: data, name: address)
            try JSONReader.read(data, name: printable(address)) { try $0.skip() }
        }
        return Example(name: entry.key, node: link, file: data)
    }
}
