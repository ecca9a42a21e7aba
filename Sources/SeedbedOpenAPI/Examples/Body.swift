import SeedbedEngine

/// Spells a value as the body of a media type.
enum Body {
    /// One transparent pixel.
    private static let png =
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII="

    /// - Parameter isExample: Whether the spec gave the value, in which case a string is the body itself.
    static func data(_ value: JSON, as type: String, schema: Schema?, isExample: Bool) -> Data {
        let essence = MediaType.essence(type)
        if MediaType.isJSON(type) { return Data(value.compactText().utf8) }
        if isExample, let text = value.string { return Data(text.utf8) }
        if essence == "image/png" { return Data(base64Encoded: png) ?? Data() }
        // The schema of a stream is that of one item, or of the list of them all.
        let items = value.elements ?? [value]
        let text =
            switch essence {
            case "text/event-stream": items.map(event).joined()
            case _ where ["ndjson", "jsonl", "jsonlines"].contains(where: essence.hasSuffix):
                items.map { $0.compactText() + "\n" }.joined()
            case _ where essence.hasSuffix("json-seq"): items.map { "\u{1E}\($0.compactText())\n" }.joined()
            case MediaType.form: form(value)
            case _ where essence.hasSuffix("/xml") || essence.hasSuffix("+xml"): XML.document(value, schema: schema)
            default: value.string ?? value.compactText()
            }
        return Data(text.utf8)
    }

    /// A header's value, in the style `simple`.
    static func headerText(_ value: JSON, explodes: Bool) -> String {
        let pairs = value.members?.map { $0.key + (explodes ? "=" : ",") + ($0.value.scalarText ?? "") }
        return (pairs ?? (value.elements ?? [value]).map { $0.scalarText ?? "" }).joined(separator: ",")
    }

    private static func event(_ item: JSON) -> String {
        (item.string ?? item.compactText()).split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map {
            "data: \($0)\n"
        }.joined() + "\n"
    }

    private static func form(_ value: JSON) -> String {
        let fields = (value.members ?? []).flatMap { member in
            (member.value.elements ?? [member.value]).map {
                percentEncoded(member.key) + "=" + percentEncoded($0.scalarText ?? $0.compactText())
            }
        }
        return fields.joined(separator: "&")
    }
}

/// Writes a value as a schema's `xml` keywords ask: `name`, `attribute` and `wrapped`.
private enum XML {
    static func document(_ value: JSON, schema: Schema?) -> String {
        let text = element(value, name: schema?.referenceName ?? "root", schema: schema, isRoot: true)
        return #"<?xml version="1.0" encoding="UTF-8"?>"# + text
    }

    private static func hint(_ key: String, of schema: Schema?) -> Node? {
        schema?.flattened.lazy.compactMap { $0.node["xml"]?[key] }.first
    }

    private static func element(_ value: JSON, name: String, schema: Schema?, isRoot: Bool = false) -> String {
        let all = schema?.flattened ?? []
        let tag = hint("name", of: schema)?.text ?? name
        var attributes = ""
        var content = escaped(value)
        if let elements = value.elements {
            let items = all.lazy.compactMap(\.parts.items).first
            content = elements.map { element($0, name: name, schema: items) }.joined()
            guard isRoot || hint("wrapped", of: schema)?.flag == true else { return content }
        }
        for member in value.members ?? [] {
            let property = all.lazy.compactMap { $0.parts.properties[member.key] }.first
            if hint("attribute", of: property)?.flag == true {
                attributes += " \(hint("name", of: property)?.text ?? member.key)=\"\(escaped(member.value))\""
            } else {
                content += element(member.value, name: member.key, schema: property)
            }
        }
        return "<\(tag)\(attributes)>\(content)</\(tag)>"
    }

    private static func escaped(_ value: JSON) -> String {
        let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;"]
        return (value.scalarText ?? "").unicodeScalars.map { entities[$0] ?? String($0) }.joined()
    }
}
