import SeedbedCore

extension YAMLReader {
    mutating func plainScalar(_ text: String, _ properties: Properties, at offset: Int) throws -> Node {
        try scalar(text, isPlain: true, properties, at: offset)
    }

    mutating func scalar(_ text: String, isPlain: Bool, _ properties: Properties, at offset: Int) throws -> Node {
        var value = JSON.string(text)
        if let tag = properties.tag {
            let types = ["null": "null", "bool": "boolean", "int": "number", "float": "number"]
            if let type = types.first(where: { Self.standardTagPrefix + $0.key == tag })?.value {
                value = try resolve(text, at: offset)
                guard value.typeName == type else { throw error("this is no \(type), as its tag says", at: offset) }
            }
        } else if isPlain {
            if Self.hasNoBreakSyntax(text) {
                builder.warnings.add(
                    "a no-break space makes this plain text; use a plain space", in: builder.source, at: offset)
            }
            value = try resolve(text, at: offset)
        }
        return anchored(try builder.node(.scalar(value), at: offset), properties)
    }

    /// Whether the first word starts with a no-break space, or has one after a dash or a colon.
    private static func hasNoBreakSyntax(_ text: String) -> Bool {
        var previous: Unicode.Scalar = ":"
        for character in text.unicodeScalars {
            if character == " " || character == "\u{A0}" {
                return character != " " && (previous == ":" || previous == "-")
            }
            previous = character
        }
        return false
    }

    /// The value of plain text by the core schema, in which `yes`, `no` and a date are strings.
    private func resolve(_ text: String, at offset: Int) throws -> JSON {
        switch Unicode.Scalar(text.utf8.first ?? 0) {
        case "\0", "~", "n", "N": ["", "~", "null", "Null", "NULL"].contains(text) ? .null : .string(text)
        case "t", "T": ["true", "True", "TRUE"].contains(text) ? .bool(true) : .string(text)
        case "f", "F": ["false", "False", "FALSE"].contains(text) ? .bool(false) : .string(text)
        case "0"..."9", "+", "-", ".": try number(text, at: offset).map(JSON.number) ?? .string(text)
        default: .string(text)
        }
    }

    /// A number in JSON's spelling, or `nil` if the text is none.
    private func number(_ text: String, at offset: Int) throws -> String? {
        guard ![".nan", ".NaN", ".NAN"].contains(text) else {
            throw error("JSON has no NaN; if this is text, put it in quotes", at: offset)
        }
        for (prefix, radix) in [("0x", 16), ("0o", 8)] where text.hasPrefix(prefix) {
            let digits = text.utf8.dropFirst(2)
            guard !digits.isEmpty, digits.allSatisfy({ $0.hexValue.map { $0 < radix } ?? false }) else { return nil }
            // Past 64 bits it is a hash or an address, whose digits matter.
            return UInt64(String(lossy: digits), radix: radix).map { String($0) }
        }
        let sign = text.hasPrefix("-") ? "-" : ""
        var rest = text.utf8.dropFirst(text.hasPrefix("+") ? 1 : sign.count)
        if [".inf", ".Inf", ".INF"].contains(String(lossy: rest)) { return sign + "1e999" }
        let whole = rest.prefix(while: \.isDigit)
        rest = rest.dropFirst(whole.count)
        var fraction = ""
        if rest.first == ASCII.period {
            fraction = String(lossy: rest.dropFirst().prefix(while: \.isDigit))
            rest = rest.dropFirst(fraction.count + 1)
        }
        guard !whole.isEmpty || !fraction.isEmpty else { return nil }
        guard rest.first.map("eE".utf8.contains) ?? true, rest.last?.isDigit ?? true else { return nil }
        let significant = String(lossy: whole.drop { $0 == ASCII.zero })
        let spelling =
            sign + (significant.isEmpty ? "0" : significant) + (fraction.isEmpty ? "" : "." + fraction)
            + String(lossy: rest)
        return rest.isEmpty || JSON.isValid(Data(spelling.utf8)) ? spelling : nil
    }
}
