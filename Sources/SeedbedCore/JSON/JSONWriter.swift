#if HAS_ENGINE
import Foundation

extension JSON {
    /// The value on one line. With `ascii`, other characters are escaped.
    package func compactText(ascii: Bool = false) -> String {
        var writer = JSONWriter(isASCII: ascii)
        writer.write(self, level: nil)
        return String(lossy: writer.output)
    }

    /// The value indented by two spaces a level, as if it stood at `level`.
    package func indented(level: Int = 0) -> [UInt8] {
        var writer = JSONWriter(isASCII: false)
        writer.write(self, level: level)
        return writer.output
    }
}

private struct JSONWriter {
    let isASCII: Bool
    var output: [UInt8] = []

    mutating func write(_ value: JSON, level: Int?) {
        let inner = level.map { $0 + 1 }
        switch value {
        case .null: output += "null".utf8
        case .bool(let flag): output += String(flag).utf8
        case .number(let text): output += text.utf8
        case .string(let text): write(text)
        case .array(let elements):
            output.append(ASCII.openBracket)
            for (index, element) in elements.enumerated() {
                startItem(index, level: inner)
                write(element, level: inner)
            }
            if !elements.isEmpty { startItem(0, level: level) }
            output.append(ASCII.closeBracket)
        case .object(let members):
            output.append(ASCII.openBrace)
            for (index, member) in members.enumerated() {
                startItem(index, level: inner)
                write(member.key)
                output.append(ASCII.colon)
                if level != nil { output.append(ASCII.space) }
                write(member.value, level: inner)
            }
            if !members.isEmpty { startItem(0, level: level) }
            output.append(ASCII.closeBrace)
        }
    }

    private mutating func startItem(_ index: Int, level: Int?) {
        if index > 0 { output.append(ASCII.comma) }
        guard let level else { return }
        output.append(ASCII.lineFeed)
        output += repeatElement(ASCII.space, count: level * 2)
    }

    private mutating func write(_ text: String) {
        let bytes = Array(text.utf8)
        var written = 0
        var index = 0
        output.append(ASCII.quote)
        while index < bytes.count {
            let byte = bytes[index]
            guard byte.isControl || byte == ASCII.quote || byte == ASCII.backslash || isASCII && !byte.isASCII else {
                index += 1
                continue
            }
            if written < index { output += bytes[written..<index] }
            // JSON inside a string is mostly these, and looking up their escapes took an eighth of a report's time.
            if byte == ASCII.quote || byte == ASCII.backslash {
                output.append(ASCII.backslash)
                (written, index) = (index, index + 1)
                continue
            }
            written = index + 1
            while written < bytes.count && UTF8.isContinuation(bytes[written]) { written += 1 }
            output += Self.escape(bytes[index..<written]).utf8
            index = written
        }
        output += bytes[written...]
        output.append(ASCII.quote)
    }

    private static func escape(_ scalar: ArraySlice<UInt8>) -> String {
        switch scalar[scalar.startIndex] {
        case ASCII.lineFeed: #"\n"#
        case ASCII.carriageReturn: #"\r"#
        case ASCII.tab: #"\t"#
        default: String(lossy: scalar).utf16.map { #"\u"# + ("000" + String($0, radix: 16)).suffix(4) }.joined()
        }
    }
}
#endif
