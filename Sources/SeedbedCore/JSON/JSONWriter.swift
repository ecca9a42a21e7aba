#if HAS_ENGINE
import Foundation

extension JSON {
    /// The value on one line. With `ascii`, other characters are escaped.
    package func compactText(ascii: Bool = false) -> String {
        var writer = JSONWriter(escapes: ascii ? .allButASCII : .least)
        writer.write(self, level: nil)
        return String(lossy: writer.output)
    }

    /// The value on one line with no "<" in it, so that nothing in it can end an HTML script element.
    package var scriptBytes: [UInt8] {
        var writer = JSONWriter(escapes: .markup)
        writer.write(self, level: nil)
        return writer.output
    }

    /// The value indented by two spaces a level, as if it stood at `level`.
    package func indented(level: Int = 0) -> [UInt8] {
        var writer = JSONWriter(escapes: .least)
        writer.write(self, level: level)
        return writer.output
    }
}

private struct JSONWriter {
    enum Escapes {
        case least
        case allButASCII
        case markup

        /// Whether the byte starts a character that is escaped, quotes and backslashes aside.
        func apply(to byte: UInt8) -> Bool {
            byte.isControl || self == .allButASCII && !byte.isASCII || self == .markup && byte == ASCII.lessThan
        }
    }

    let escapes: Escapes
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
        var text = text
        output.append(ASCII.quote)
        text.withUTF8 { [escapes] bytes in
            var rest = bytes[...]
            while let start = rest.firstIndex(where: escapes.apply) {
                let end = rest[(start + 1)...].prefix(while: UTF8.isContinuation).endIndex
                write(printable: UnsafeBufferPointer(rebasing: rest[..<start]))
                output += Self.escape(rest[start..<end]).utf8
                rest = rest[end...]
            }
            write(printable: UnsafeBufferPointer(rebasing: rest))
        }
        output.append(ASCII.quote)
    }

    /// JSON inside a string has a quote every few bytes, and appending the bits between took a tenth of a report's time.
    private mutating func write(printable bytes: UnsafeBufferPointer<UInt8>) {
        func escapeLength(_ byte: UInt8) -> Int { byte == ASCII.quote || byte == ASCII.backslash ? 1 : 0 }
        let added = bytes.reduce(0) { $0 &+ escapeLength($1) }
        guard added > 0 else {
            output += bytes
            return
        }
        let start = output.count
        output += repeatElement(ASCII.backslash, count: bytes.count + added)
        output.withUnsafeMutableBufferPointer { target in
            var index = start
            for byte in bytes {
                index &+= escapeLength(byte)
                target[index] = byte
                index &+= 1
            }
        }
    }

    private static func escape(_ scalar: Slice<UnsafeBufferPointer<UInt8>>) -> String {
        switch scalar[scalar.startIndex] {
        case ASCII.lineFeed: #"\n"#
        case ASCII.carriageReturn: #"\r"#
        case ASCII.tab: #"\t"#
        default: String(lossy: scalar).utf16.map { #"\u"# + ("000" + String($0, radix: 16)).suffix(4) }.joined()
        }
    }
}
#endif
