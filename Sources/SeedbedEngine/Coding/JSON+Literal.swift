#if HAS_ENGINE
extension JSON {
    /// The JSON of a Swift literal whose values are of different types. Keys are sorted, as a dictionary has no order.
    package init(literal value: Any?, at path: String = "$", depth: Int = 0) throws {
        guard depth <= Limits.nesting else {
            throw SeedbedError(.tooLarge, "the JSON is nested deeper than the limit of \(Limits.nesting) levels")
        }
        switch value.flatMap(Self.unwrapped) {
        case nil, is NSNull:
            self = .null
        case let object as [String: Any?]:
            let members = try object.sorted { $0.key < $1.key }.map { key, value in
                Member(key, try JSON(literal: value, at: Self.path(path, key: key), depth: depth + 1))
            }
            self = .object(members)
        case let list as [Any?]:
            self = .array(try list.indices.map { try JSON(literal: list[$0], at: "\(path)[\($0)]", depth: depth + 1) })
        case let encodable as any Encodable:
            self = try JSONReader.read(encodeJSON(encodable, with: nil), name: path) { try $0.tree() }
        // What `JSONSerialization` makes is not `Encodable`.
        case let other? where JSONSerialization.isValidJSONObject([other]):
            let data = try JSONSerialization.data(withJSONObject: other, options: .fragmentsAllowed)
            self = try JSONReader.read(data, name: path) { try $0.tree() }
        case let other?:
            throw SeedbedError.invalid("the \(type(of: other)) at \(path) is not JSON; make it Encodable")
        }
    }

    /// An `Any` may itself hold an optional.
    private static func unwrapped(_ value: Any) -> Any? {
        let mirror = Mirror(reflecting: value)
        return mirror.displayStyle == .optional ? mirror.children.first.flatMap { unwrapped($0.value) } : value
    }
}

/// Encodes with sorted keys unless an encoder is given, so that a stub's bytes are the same in every run.
package func encodeJSON(_ value: some Encodable, with custom: JSONEncoder?) throws -> Data {
    let custom = custom ?? Stubs.currentEncoder
    let encoder = custom ?? JSONEncoder()
    if custom == nil { encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes] }
    do {
        return try encoder.encode(value)
    } catch {
        throw SeedbedError.invalid("cannot encode \(type(of: value)) as JSON: \(error)")
    }
}

extension Data {
    package init(jsonLiteral value: Any) throws { self.init(try JSON(literal: value).compactText().utf8) }
}
#endif
