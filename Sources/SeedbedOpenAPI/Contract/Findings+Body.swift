import SeedbedEngine

extension Findings {
    /// Checks the media type and the value of a body that is not empty. `message` carries it and its headers.
    mutating func check(
        body message: StubRequest, content: [Media], of endpoint: Endpoint, _ direction: Validator.Direction,
        readsValues: Bool = true
    ) {
        let root = "\(direction) body"
        let type = MediaType.essence(message.header("Content-Type"))
        guard let media = content.entry(for: type) else {
            let found = type.isEmpty ? "no Content-Type" : shortened(type)
            return breach(
                "\(root): \(found), the spec wants \(content.isEmpty ? "no body" : content.typeList)", at: endpoint.node
            )
        }
        guard let schema = media.schema, readsValues else { return }
        do {
            guard let value = try Self.value(of: message, type: type, media: media, schema: schema) else {
                if schema.isNested {
                    warn("\(root): \(shortened(type)) is not checked against its schema", at: schema.node)
                }
                return
            }
            let empty = media.mayBeEmpty.filter { value[$0]?.isEmptyField == true }
            check(value, against: schema, direction, root: root + " $", exempting: empty)
        } catch {
            breach("\(root): \((error as? ParameterReader.Misspelled)?.cause ?? "\(error)")", at: schema.node)
        }
    }

    /// The body as JSON, or `nil` for a kind that cannot be read as such.
    private static func value(of message: StubRequest, type: String, media: Media, schema: Schema) throws -> JSON? {
        if type == MediaType.form || type == "multipart/form-data" {
            return try form(of: message, media: media, schema: schema)
        }
        guard !schema.flattened.contains(where: { $0.format == "binary" }) else { return nil }
        let isCompressed = ["gzip", "deflate"].contains(message.header("Content-Encoding")?.lowercased())
        let body = isCompressed ? try inflated(message.body, name: "it") : message.body
        if MediaType.isJSON(type) {
            return try JSONReader.read(utf8Text(of: body, name: "not JSON"), name: "not JSON") { try $0.tree() }
        }
        guard type == "text/plain", !schema.isNested else { return nil }
        return ParameterReader.scalar(String(lossy: body), schema: schema)
    }

    /// A form as an object. A field that the schema makes an object may hold JSON, or spell it as `name[key]`.
    private static func form(of message: StubRequest, media: Media, schema: Schema) throws -> JSON {
        let fields = FormField.parse(bodyOf: message)
        let parts = FormField.parts(of: message)
        let files = Set(parts?.filter(\.isFile).map(\.name) ?? [])
        let escaped =
            parts != nil || media.encodings.isEmpty
            ? [] : FormField.parse(ParameterReader.keepingDelimitersEscaped(String(lossy: try message.decodedBody)))
        func property(_ name: String) -> Schema? { schema.inner { $0.parts.properties[name] } }
        let groups = Dictionary(grouping: fields) { property($0.name) == nil ? $0.name.cut(at: "[").before : $0.name }
        let members = try groups.sorted { $0.key < $1.key }.map { name, group in
            let inner = property(name) ?? schema.inner(\.parts.additionalProperties)
            let isList = group.count > 1 || inner?.possibleTypes.subtracting(.null) == .array
            if files.contains(group[0].name), inner?.possibleTypes != .object {
                return JSON.Member(name, isList ? .array(group.map { .string($0.value) }) : .string(group[0].value))
            }
            if media.encodings[name] == nil, group.count == 1, inner?.isNested == true,
                let json = JSON(parsing: Data(group[0].value.utf8)), json.members != nil || json.elements != nil
            {
                return JSON.Member(name, isList && json.elements == nil ? .array([json]) : json)
            }
            if inner == nil && group[0].name == name {
                return JSON.Member(name, isList ? .array(group.map { .string($0.value) }) : .string(group[0].value))
            }
            let style = Style(kind: group[0].name == name ? .form : .deepObject, explodes: true)
            do {
                let own = media.encodings[name] == nil ? [] : escaped.filter { $0.name == name }
                let reader = ParameterReader(
                    name: name, style: media.encodings[name] ?? style, schema: inner, isEscaped: !own.isEmpty)
                return JSON.Member(name, try reader.value(in: own.isEmpty ? group : own, others: []) ?? .null)
            } catch let error as ParameterReader.Misspelled {
                throw ParameterReader.Misspelled(cause: "the field \(shortened(name)): \(error.cause)")
            }
        }
        return .object(members)
    }
}
