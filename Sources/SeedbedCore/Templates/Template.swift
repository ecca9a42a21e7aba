#if HAS_ENGINE
import Foundation

/// A header's value or a body, split into its own bytes and its placeholders.
struct Template {
    private var pieces: [(before: ArraySlice<UInt8>, placeholder: TemplateField, escaping: Escaping)] = []
    private var tail: ArraySlice<UInt8> = []

    var placeholders: [TemplateField] { pieces.map(\.placeholder) }

    init(header: Header) throws {
        let escaping: Escaping =
            header.isNamed("Location") ? .urlComponent : header.isNamed("Set-Cookie") ? .cookie : .header
        try self.init(Array(header.value.utf8), escaping: escaping)
        // A placeholder that starts a `Location` is the URL itself, as a `redirect_uri` is.
        if escaping == .urlComponent && pieces.first?.before.isEmpty == true { pieces[0].escaping = .url }
    }

    init(body: Data, contentType: String?) throws { try self.init(Array(body), escaping: Escaping(for: contentType)) }

    private init(_ bytes: [UInt8], escaping: Escaping) throws {
        var start = 0
        var index = 0
        /// In JSON, where the string that `index` is in has its opening quote.
        var stringStart: Int?
        while index < bytes.count {
            guard Self.isOpening(at: index, in: bytes) else {
                if escaping == .jsonValue && bytes[index] == ASCII.quote {
                    stringStart = stringStart == nil ? index : nil
                }
                index += stringStart != nil && bytes[index] == ASCII.backslash ? 2 : 1
                continue
            }
            let name = bytes[(index + 2)...].prefix { $0 != ASCII.closeBrace }
            guard bytes[name.endIndex...].starts(with: "}}".utf8) else {
                throw SeedbedError.invalid(
                    "\(quoted(String(lossy: bytes[index...].prefix(30)))) opens a placeholder; close it with }}")
            }
            let text = String(lossy: name)
            let placeholder = try TemplateField(stringStart == nil ? text : Self.unescaped(text))
            var range = index..<name.endIndex + 2
            if case .json = placeholder, stringStart == index - 1, Self.endsValue(bytes[range.upperBound...]) {
                // The value takes the place of the whole string, and so keeps its type.
                range = index - 1..<range.upperBound + 1
                stringStart = nil
            }
            pieces.append((bytes[start..<range.lowerBound], placeholder, stringStart == nil ? escaping : .jsonString))
            start = range.upperBound
            index = start
        }
        tail = bytes[start...]
    }

    /// A value is escaped for its place, and is never read as a template itself.
    func filled(with values: TemplateValues) throws -> Data {
        var output = Data()
        for piece in pieces {
            output.append(contentsOf: piece.before)
            output.append(contentsOf: piece.escaping.text(of: try values.value(of: piece.placeholder)).utf8)
            guard output.count <= Limits.bytes else {
                throw Limits.exceeded("the filled template", limit: Limits.bytes)
            }
        }
        return output + tail
    }

    /// Of three braces, the first is text.
    private static func isOpening(at index: Int, in bytes: [UInt8]) -> Bool {
        bytes[index] == ASCII.openBrace && bytes[index...].prefix(3).prefix { $0 == ASCII.openBrace }.count == 2
    }

    /// Whether the bytes start with the closing quote of a JSON string that is no key.
    private static func endsValue(_ bytes: ArraySlice<UInt8>) -> Bool {
        bytes.first == ASCII.quote && bytes.dropFirst().first { !$0.isSpace } != ASCII.colon
    }

    private static func unescaped(_ text: String) -> String { JSON(parsing: Data("\"\(text)\"".utf8))?.string ?? text }
}
#endif
