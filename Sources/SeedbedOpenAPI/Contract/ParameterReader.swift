import SeedbedEngine

/// Turns a parameter's text back into the value that it stands for, by its `style` and `explode`.
struct ParameterReader {
    /// The text is not spelled as the style asks.
    struct Misspelled: Error {
        let cause: String
    }

    let name: String
    let style: Style
    /// Whether its text comes from a URL, a cookie or a form, by way of ``keepingDelimitersEscaped(_:)``.
    private let isEscaped: Bool
    private let schema: Schema?
    private let types: Schema.Types

    init(name: String, style: Style, schema: Schema?, isEscaped: Bool) {
        self.isEscaped = isEscaped
        self.name = name
        self.style = style
        self.schema = schema
        types = schema?.possibleTypes ?? .all
    }

    /// Escapes `%2C`, `%3B` and `%25` once more. After one decoding, a bare comma still differs from an escaped one.
    static func keepingDelimitersEscaped(_ text: String) -> String {
        text.replacingOccurrences(of: "%(25|2[Cc]|3[Bb])", with: "%25$1", options: .regularExpression)
    }

    private func decoded(_ text: String) -> String { isEscaped ? String(lossy: percentDecoded(text)) : text }

    private var isArray: Bool { types != .all && types.contains(.array) }
    private var isObject: Bool { types != .all && types.contains(.object) }

    /// Its value among the fields of a query, a form or a `Cookie` header, or `nil` if it is absent.
    ///
    /// - Parameter others: The names that belong to other parameters.
    func value(in fields: [FormField], others: Set<String>) throws -> JSON? {
        let texts = fields.filter { $0.name == name }.map(\.value)
        if style.kind == .deepObject {
            guard texts.isEmpty else { return types == .object ? .string(texts[0]) : try value(of: texts) }
            let pairs = fields.filter { $0.name.hasPrefix(name + "[") }.map { field in
                (
                    keys: field.name.dropFirst(name.count).split { $0 == "[" || $0 == "]" }.map(String.init)[...],
                    text: decoded(field.value)
                )
            }
            return pairs.isEmpty ? nil : try Self.nested(pairs, schema: schema, depth: 0)
        }
        guard isObject && style.explodes && texts.isEmpty else { return texts.isEmpty ? nil : try value(of: texts) }
        let known = Set(schema?.flattened.flatMap(\.propertyOrder) ?? [])
        let own = fields.filter {
            known.isEmpty ? !others.contains($0.name.cut(at: "[").before) : known.contains($0.name)
        }
        return own.isEmpty ? nil : try Self.nested(own.map { ([$0.name], decoded($0.value)) }, schema: schema, depth: 0)
    }

    /// The value of a path's step or of a header.
    func value(of text: String) throws -> JSON {
        switch style.kind {
        case .label:
            guard text.hasPrefix(".") else {
                throw Misspelled(cause: "no \".\" in front, the spec wants the style label")
            }
            return try split(String(text.dropFirst()), at: style.explodes || !text.hasBytes(",") ? "." : ",")
        case .matrix:
            let fields = text.pieces(";").dropFirst().map { $0.cut(at: "=") }
            let query = fields.map { percentEncoded($0.before) + "=" + percentEncoded($0.after ?? "") }
            guard text.hasPrefix(";"),
                let value = try value(in: FormField.parse(query.joined(separator: "&")), others: [])
            else { throw Misspelled(cause: "no \";\(name)=\" in front, the spec wants the style matrix") }
            return value
        default: return try value(of: [text])
        }
    }

    private func value(of texts: [String]) throws -> JSON {
        if isArray && style.explodes && style.kind != .simple
            && (texts.count > 1 || types.isSubset(of: [.array, .null]))
        {
            return array(texts.map(decoded))
        }
        let separator: Unicode.Scalar = style.kind == .spaceDelimited ? " " : style.kind == .pipeDelimited ? "|" : ","
        guard texts.count == 1 else {
            let wanted = isArray ? "it once, with \"\(separator)\" between its items" : "it once"
            throw Misspelled(cause: "given \(texts.count) times, the spec wants \(wanted)")
        }
        guard style.kind == .json else { return try split(texts[0], at: separator) }
        guard let json = JSON(parsing: Data(decoded(texts[0]).utf8)) else {
            throw Misspelled(cause: "not JSON, the spec wants JSON")
        }
        return json
    }

    private func split(_ text: String, at separator: Unicode.Scalar) throws -> JSON {
        let pieces = text.isEmpty ? [] : text.pieces(separator).map { decoded(style.kind == .simple ? $0.trimmed : $0) }
        let mayBeScalar = !types.isSubset(of: [.array, .object, .null])
        if !isArray && !isObject || mayBeScalar && pieces.count < 2 {
            return Self.scalar(decoded(text), schema: schema)
        }
        if isArray { return array(pieces) }
        let parts: [String?] = pieces.flatMap {
            style.explodes ? [$0.cut(at: "=").before, $0.cut(at: "=").after] : [$0]
        }
        guard parts.count.isMultiple(of: 2), !parts.contains(nil) else {
            let shape =
                style.explodes
                ? "key=value\(separator)key=value" : "key\(separator)value\(separator)key\(separator)value"
            throw Misspelled(cause: "no object, the spec wants \(shape)")
        }
        let pairs = stride(from: 0, to: parts.count, by: 2).map {
            (keys: [parts[$0] ?? ""][...], text: parts[$0 + 1] ?? "")
        }
        return try Self.nested(pairs, schema: schema, depth: 0)
    }

    private func array(_ texts: [String]) -> JSON {
        let elements = texts.enumerated().map { index, text in
            Self.scalar(text, schema: schema?.inner { $0.schema(forItem: index) })
        }
        return .array(elements)
    }

    /// The value that keys such as `[author][name]` and `[tags][0]` spell.
    private static func nested(_ pairs: [(keys: ArraySlice<String>, text: String)], schema: Schema?, depth: Int) throws
        -> JSON
    {
        guard depth < Limits.nesting else { throw Misspelled(cause: "nested deeper than \(Limits.nesting) levels") }
        let isArray = schema?.possibleTypes.subtracting(.null) == .array
        let items = schema?.inner(\.parts.items)
        if pairs.allSatisfy(\.keys.isEmpty), !pairs.isEmpty {
            guard isArray || pairs.count > 1 else { return scalar(pairs[0].text, schema: schema) }
            return .array(pairs.map { scalar($0.text, schema: items) })
        }
        let groups = Dictionary(grouping: pairs) { $0.keys.first ?? "" }
        let members = try groups.sorted { $0.key < $1.key }.map { key, group in
            let inner = isArray ? items : schema?.inner { try? $0.schemas(forProperty: key).first }
            return JSON.Member(
                key, try nested(group.map { ($0.keys.dropFirst(), $0.text) }, schema: inner, depth: depth + 1))
        }
        return isArray ? .array(members.map(\.value)) : .object(members)
    }

    /// Text is a number, a Boolean or null only where the schema wants one.
    static func scalar(_ text: String, schema: Schema?) -> JSON {
        guard let schema else { return .string(text) }
        let types = schema.possibleTypes
        let parsed = text.isEmpty ? .null : text == text.trimmed ? JSON(parsing: Data(text.utf8)) : nil
        guard let parsed, parsed.string == nil else { return .string(text) }
        guard types.contains(.string) else {
            let isWanted = !types.isDisjoint(with: Schema.Types(of: parsed)) || parsed == .null && schema.isNullable
            return isWanted ? parsed : .string(text)
        }
        let passesAsText = (try? Validator(direction: nil).check(.string(text), against: schema).isValid) ?? true
        return passesAsText || types.isDisjoint(with: Schema.Types(of: parsed)) ? .string(text) : parsed
    }
}

extension Schema {
    /// The first schema that `part` finds in this one, in those that it builds on, or in its branches.
    func inner(_ part: (Schema) -> Schema?) -> Schema? {
        let all = flattened
        for schema in all + Schema.flattened(all.flatMap { $0.parts.oneOf + $0.parts.anyOf }) {
            if let found = part(schema) { return found }
        }
        return nil
    }
}
