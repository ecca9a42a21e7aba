#if HAS_ENGINE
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
    /// An array's elements, or the values of an object's members.
    package var innerValues: [JSON]? { elements ?? members?.map(\.value) }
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

    /// The value on one line.
    package func compactText() -> String {
        var output: [UInt8] = []
        write(to: &output)
        return String(lossy: output)
    }

    /// Appends the value on one line.
    package func write(to output: inout [UInt8]) {
        switch self {
        case .null: output += "null".utf8
        case .bool(let flag): output += String(flag).utf8
        case .number(let text): output += text.utf8
        case .string(let text): Self.write(text, to: &output)
        case .array(let elements):
            output.append(ASCII.openBracket)
            for (index, element) in elements.enumerated() {
                if index > 0 { output.append(ASCII.comma) }
                element.write(to: &output)
            }
            output.append(ASCII.closeBracket)
        case .object(let members):
            output.append(ASCII.openBrace)
            for (index, member) in members.enumerated() {
                if index > 0 { output.append(ASCII.comma) }
                Self.write(member.key, to: &output)
                output.append(ASCII.colon)
                member.value.write(to: &output)
            }
            output.append(ASCII.closeBrace)
        }
    }

    /// The `\uXXXX` for a unit of UTF-16.
    package static func escape(_ unit: UInt16) -> String { #"\u"# + ("000" + String(unit, radix: 16)).suffix(4) }

    private static func write(_ text: String, to output: inout [UInt8]) {
        output.append(ASCII.quote)
        for byte in text.utf8 {
            switch byte {
            case ASCII.quote, ASCII.backslash:
                output.append(ASCII.backslash)
                output.append(byte)
            case ASCII.lineFeed: output += #"\n"#.utf8
            case ASCII.carriageReturn: output += #"\r"#.utf8
            case ASCII.tab: output += #"\t"#.utf8
            case _ where byte.isControl: output += escape(UInt16(byte)).utf8
            default: output.append(byte)
            }
        }
        output.append(ASCII.quote)
    }
}
#endif
