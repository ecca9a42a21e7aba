#if HAS_ENGINE
import Foundation

/// A JSON value that keeps key order and the spelling of numbers, which Foundation's decoders do not.
package enum JSON: Sendable, Equatable {
    package struct Member: Sendable, Equatable {
        package var key: String
        package var value: JSON

        package init(_ key: String, _ value: JSON) {
            self.key = key
            self.value = value
        }
    }

    case null
    case bool(Bool)
    case number(String)
    case string(String)
    case array([JSON])
    case object([Member])

    /// Parses strict JSON (RFC 8259), or gives `nil`.
    package init?(parsing data: Data) {
        guard let value = try? JSONReader.read(data, name: nil, { try $0.tree() }) else { return nil }
        self = value
    }

    package static func isValid(_ data: Data) -> Bool {
        (try? JSONReader.read(data, name: nil) { try $0.skip() }) != nil
    }

    package static func integer(_ value: Int) -> JSON { .number(String(value)) }

    /// An object of the pairs whose value is not `nil`.
    package static func fields(_ pairs: KeyValuePairs<String, JSON?>) -> JSON {
        .object(pairs.compactMap { key, value in value.map { Member(key, $0) } })
    }

    package subscript(key: String) -> JSON? { members?.last { $0.key == key }?.value }

    package var members: [Member]? { if case .object(let members) = self { members } else { nil } }
    package var elements: [JSON]? { if case .array(let elements) = self { elements } else { nil } }
    package var string: String? { if case .string(let text) = self { text } else { nil } }

    /// The text of a string, a number or a Boolean.
    package var scalarText: String? {
        switch self {
        case .string(let text), .number(let text): text
        case .bool(let value): String(value)
        default: nil
        }
    }

    package var typeName: String {
        switch self {
        case .null: "null"
        case .bool: "boolean"
        case .number: "number"
        case .string: "string"
        case .array: "array"
        case .object: "object"
        }
    }

    /// `path` extended by `key`, in JSONPath's notation.
    package static func path(_ path: String, key: String) -> String {
        let isPlain = !key.isEmpty && key.utf8.allSatisfy(\.isNameCharacter)
        return isPlain ? "\(path).\(key)" : "\(path)[\(quoted(key))]"
    }
}
#endif
