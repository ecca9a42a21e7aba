import SeedbedEngine

/// Rearranges a Swagger 2.0 document as OpenAPI 3.0. Every value keeps its place in the file, and schemas stay as
/// they are, so their references still lead into the old document.
struct SwaggerUpgrade {
    private static let parameterKeys: Set = [
        "name", "in", "required", "description", "allowEmptyValue", "collectionFormat", "schema",
    ]
    private static let styles = ["ssv": "spaceDelimited", "pipes": "pipeDelimited"]

    let documents: Documents
    private var old: Node { documents.root }

    func root() throws -> Node {
        let paths = try old["paths"].map { try documents.resolved($0).mapping("paths") } ?? []
        return object(
            at: old,
            [
                "openapi": text("3.0.3", at: old), "servers": servers(old["schemes"]),
                "components": object(at: old, ["schemas": old["definitions"]]),
                "paths": mapping(at: old, paths.map { $0.with(pathItem($0.value)) }),
            ])
    }

    /// With no scheme it is the one that the document came by, which a file does not tell.
    private func servers(_ schemes: Node?) -> Node {
        // Against the rules, a host may have a scheme in front, and a base path may be a whole URL.
        let base = old["basePath"]?.text?.trimmed ?? ""
        let address =
            base.hasBytes("://") ? base : (old["host"]?.text?.trimmed ?? "") + (base.hasPrefix("/") ? "" : "/") + base
        let (scheme, rest) = Self.split(address, hasHost: old["host"]?.text?.hasPrefix("//") == true)
        var stated = scheme.map { [$0] } ?? []
        for name in Self.texts(schemes).map({ $0.trimmed.lowercased().cut(at: ":").before })
        where !name.hasPrefix("ws") && !stated.contains(name) {
            stated.append(name)
        }
        let urls =
            rest.hasPrefix("/") ? [rest] : (stated.isEmpty ? ["https", "http"] : stated).map { "\($0)://\(rest)" }
        let place = old["host"] ?? old
        return list(at: place, urls.map { object(at: place, ["url": text($0, at: place)]) })
    }

    /// An address's scheme, and what follows its two slashes.
    private static func split(_ address: String, hasHost: Bool) -> (scheme: String?, rest: String) {
        guard let slashes = address.range(of: "://") else { return (nil, String(address.dropFirst(hasHost ? 2 : 0))) }
        return (address[..<slashes.lowerBound].lowercased(), String(address[slashes.upperBound...]))
    }

    /// The texts of a list, or the one that stands in its place.
    private static func texts(_ node: Node?) -> [String] { node.map { $0.elements ?? [$0] }?.compactMap(\.text) ?? [] }

    /// What cannot be rearranged is left as it is, for the reader to skip with its cause.
    private func pathItem(_ node: Node) -> Node {
        guard let item = try? documents.resolved(node), let members = item.members else { return node }
        let operations = members.filter { $0.key != "parameters" }.map { member in
            member.value.members == nil ? member : member.with(operation(member.value, shared: item["parameters"]))
        }
        return mapping(at: item, operations)
    }

    private func operation(_ node: Node, shared: Node?) -> Node {
        let given = [shared, node["parameters"]].compactMap { $0 }.flatMap { $0.elements ?? [$0] }
        var seen: Set<[String?]> = []
        let all = given.map { (try? documents.resolved($0)) ?? $0 }.reversed()
            .filter { seen.insert([$0["name"]?.text, $0["in"]?.text]).inserted }.reversed()
        let fields = all.filter { $0["in"]?.text == "formData" }
        let body = all.last { $0["in"]?.text == "body" }
        let others = all.filter { !["body", "formData"].contains($0["in"]?.text) }
        let responses = node["responses"].map { responses in
            responses.members.map { mapping(at: responses, $0.map { $0.with(response($0.value, of: node)) }) }
                ?? responses
        }
        return object(
            at: node,
            [
                "operationId": node["operationId"], "servers": node["schemes"].map { servers($0) },
                "parameters": list(at: node, others.map(parameter)), "responses": responses,
                "requestBody": body.map { self.body($0, of: node) } ?? (fields.isEmpty ? nil : form(fields, of: node)),
            ])
    }

    private func parameter(_ node: Node) -> Node {
        guard node["$ref"] == nil else { return node }
        let format = node["collectionFormat"]?.text ?? "csv"
        let isInQuery = node["in"]?.text == "query" || node["in"]?.text == "formData"
        // No style stands for tabs, nor for spaces and bars outside a query, so such a list is just text.
        let hasStyle = format == "csv" || isInQuery && format != "tsv"
        return object(
            at: node,
            [
                "name": node["name"], "in": node["in"], "required": node["required"],
                "allowEmptyValue": node["allowEmptyValue"], "example": node["x-example"],
                "schema": hasStyle ? schema(of: node) : nil,
                "style": hasStyle ? Self.styles[format].map { text($0, at: node) } : nil,
                "explode": node["type"]?.text == "array" ? scalar(.bool(format == "multi"), at: node) : nil,
            ])
    }

    /// A parameter, a header and their items have a schema's keywords among their own.
    private func schema(of node: Node) -> Node {
        if let schema = node["schema"] { return schema }
        if node["type"]?.text == "file" { return binary(at: node) }
        let members = (node.members ?? []).filter { !Self.parameterKeys.contains($0.key) }
        return mapping(at: node, members.map { $0.key == "items" ? $0.with(schema(of: $0.value)) : $0 })
    }

    private func body(_ node: Node, of operation: Node) -> Node {
        let content = types("consumes", of: operation, else: [MediaType.json]).map {
            member($0, object(at: node, ["schema": node["schema"]]))
        }
        return object(at: node, ["required": node["required"], "content": mapping(at: node, content)])
    }

    private func form(_ fields: [Node], of operation: Node) -> Node {
        let required = fields.filter { $0["required"]?.flag == true }.compactMap { $0["name"] }
        func byName(_ value: (Node) -> Node) -> Node {
            mapping(at: operation, fields.map { member($0["name"]?.text ?? "", value($0)) })
        }
        let schema = object(
            at: operation,
            [
                "type": text("object", at: operation), "required": list(at: operation, required),
                "properties": byName { parameter($0)["schema"] ?? object(at: $0, [:]) },
            ])
        let forms = [MediaType.form, "multipart/form-data"]
        let stated = types("consumes", of: operation, else: []).filter { forms.contains(MediaType.essence($0)) }
        let media = object(at: operation, ["schema": schema, "encoding": byName(parameter)])
        return object(
            at: operation,
            [
                "required": scalar(.bool(!required.isEmpty), at: operation),
                "content": mapping(at: operation, (stated.isEmpty ? forms : stated).map { member($0, media) }),
            ])
    }

    private func response(_ given: Node, of operation: Node) -> Node {
        guard let node = try? documents.resolved(given), node.members != nil else { return given }
        let isFile = node["schema"]?["type"]?.text == "file"
        let examples = (node["examples"]?.members ?? []).filter { $0.key.hasBytes("/") }
        let produced =
            node["schema"] == nil
            ? [] : types("produces", of: operation, else: [isFile ? MediaType.binary : MediaType.json])
        // A parameter such as a charset makes no other type.
        func isSame(_ type: String, _ other: String) -> Bool { MediaType.essence(type) == MediaType.essence(other) }
        let further = examples.map(\.key).filter { type in !produced.contains { isSame($0, type) } }
        let schema = isFile ? binary(at: node) : node["schema"]
        let content = (produced + further).map { type in
            let example = examples.first { $0.key == type } ?? examples.first { isSame($0.key, type) }
            return member(type, object(at: node, ["schema": schema, "example": example?.value]))
        }
        let headers = (node["headers"]?.members ?? []).map { $0.with(parameter($0.value)) }
        return object(at: node, ["headers": mapping(at: node, headers), "content": mapping(at: node, content)])
    }

    /// Generators also write names that are no media type, such as `octet-stream`.
    private func types(_ key: String, of operation: Node, else usual: [String]) -> [String] {
        let types = Self.texts(operation[key] ?? old[key]).filter { $0.hasBytes("/") }
        return types.isEmpty ? usual : types
    }

    // MARK: New nodes

    private func binary(at place: Node) -> Node {
        object(at: place, ["type": text("string", at: place), "format": text("binary", at: place)])
    }

    private func text(_ text: String, at place: Node) -> Node { scalar(.string(text), at: place) }
    private func scalar(_ value: JSON, at place: Node) -> Node {
        Node(.scalar(value), in: place.source, at: place.offset)
    }
    private func list(at place: Node, _ nodes: [Node]) -> Node {
        Node(.list(nodes), in: place.source, at: place.offset)
    }
    private func member(_ key: String, _ value: Node) -> Node.Member {
        .init(key: key, offset: value.offset, value: value)
    }

    private func mapping(at place: Node, _ members: [Node.Member]) -> Node {
        Node(.mapping(members), in: place.source, at: place.offset)
    }

    private func object(at place: Node, _ pairs: KeyValuePairs<String, Node?>) -> Node {
        mapping(at: place, pairs.compactMap { key, value in value.map { member(key, $0) } })
    }
}

extension Node.Member {
    fileprivate func with(_ value: Node) -> Node.Member { Node.Member(key: key, offset: offset, value: value) }
}
