#if HAS_ENGINE
/// A header's value or a body, split into its own bytes and its placeholders.
struct Template {
    private var pieces: [(before: [UInt8], slot: TemplateSlot, escaping: Escaping)] = []
    private var tail: [UInt8] = []

    var placeholders: [TemplateField] { pieces.map(\.slot.field) }

    init(header: Header) throws {
        let value = header.value
        if header.isNamed("Location") {
            try append(value[...], escaping: .urlComponent)
            // A placeholder that starts a `Location` is the URL itself, as a `redirect_uri` is.
            if pieces.first?.before.isEmpty == true { pieces[0].escaping = .url }
        } else if header.isNamed("Set-Cookie") || header.isNamed("ETag") {
            // In these a backslash escapes nothing.
            try append(value[...], escaping: .cookie)
        } else {
            let hasParameters = value.hasBytes("=") || value.hasPrefix("<")
            try append(value[...], escaping: hasParameters ? .headerParameter : .header)
        }
    }

    init(body: String, contentType: String?) throws {
        let escaping = Escaping(for: contentType)
        let unmarked = body.unicodeScalars.first == "\u{FEFF}" ? String(body.unicodeScalars.dropFirst()) : body
        if MediaType.essence(contentType) == MediaType.eventStream {
            try append(events: unmarked)
        } else {
            try append((escaping == .jsonValue ? unmarked : body)[...], escaping: escaping)
        }
    }

    /// Each line of an event stream is a field, and an event's `data` fields together may be JSON.
    private mutating func append(events text: String) throws {
        var end = text.startIndex
        for event in text.eventLines.split(whereSeparator: \.isEmpty) {
            let data = event.filter { $0.hasPrefix("data:") }.map { $0.dropFirst("data:".count) }.joined(separator: " ")
            let sample = data.replacingOccurrences(of: #"\{\{[^{}]*\}\}"#, with: "0", options: .regularExpression)
            let isJSON = JSON.isValid(Data(sample.utf8)) && Double(sample.trimmed) == nil
            for line in event {
                let escaping: Escaping = !line.hasPrefix("data:") ? .eventField : isJSON ? .jsonValue : .eventData
                try append(text[end..<line.endIndex], escaping: escaping)
                end = line.endIndex
            }
        }
        tail += text[end...].utf8
    }

    private mutating func append(_ text: Substring, escaping: Escaping) throws {
        let bytes = Array(text.utf8)
        var slots: [String: TemplateSlot] = [:]
        var start = 0
        var index = 0
        /// Where the string that `index` is in has its opening quote.
        var stringStart: Int?
        while index < bytes.count {
            guard Self.isOpening(at: index, in: bytes) else {
                if escaping.inQuotes != nil && bytes[index] == ASCII.quote {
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
            let field = String(lossy: name)
            let slot = try slots[field] ?? TemplateSlot(stringStart == nil ? field : Self.unescaped(field))
            slots[field] = slot
            var range = index..<name.endIndex + 2
            if slot.field.keepsType, slot.form == nil, escaping == .jsonValue, stringStart == index - 1,
                Self.endsValue(bytes[range.upperBound...])
            {
                // The value takes the place of the whole string, and so keeps its type.
                range = index - 1..<range.upperBound + 1
                stringStart = nil
            }
            let place = stringStart == nil ? escaping : escaping.inQuotes ?? escaping
            let isBare = slot.form == "raw" || slot.form == "text" && place == .jsonValue
            pieces.append((tail + bytes[start..<range.lowerBound], slot, isBare ? .none : place))
            tail = []
            start = range.upperBound
            index = start
        }
        tail += bytes[start...]
    }

    /// A value is escaped for its place, and is never read as a template itself.
    func filled(with values: TemplateValues) throws -> Data {
        var output = Data()
        for piece in pieces {
            output.append(contentsOf: piece.before)
            let given = piece.slot.fallback.map { (try? values.value(of: piece.slot.field)) ?? .string($0) }
            output.append(contentsOf: piece.escaping.text(of: try given ?? values.value(of: piece.slot.field)).utf8)
            guard output.count <= Limits.bytes else {
                throw Limits.exceeded("the filled template", limit: Limits.bytes)
            }
        }
        return output + tail
    }

    /// Whether a placeholder opens here. In `{{{`, the first brace is plain text and the other two open it.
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
