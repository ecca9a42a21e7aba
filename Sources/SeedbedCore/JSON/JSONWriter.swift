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
            output.append(0x5B)
            for (index, element) in elements.enumerated() {
                startItem(index, level: inner)
                write(element, level: inner)
            }
            if !elements.isEmpty { startItem(0, level: level) }
            output.append(0x5D)
        case .object(let members):
            output.append(0x7B)
            for (index, member) in members.enumerated() {
                startItem(index, level: inner)
                write(member.key)
                output.append(0x3A)
                if level != nil { output.append(0x20) }
                write(member.value, level: inner)
            }
            if !members.isEmpty { startItem(0, level: level) }
            output.append(0x7D)
        }
    }

    private mutating func startItem(_ index: Int, level: Int?) {
        if index > 0 { output.append(0x2C) }
        guard let level else { return }
        output.append(0x0A)
        output += repeatElement(0x20, count: level * 2)
    }

    private mutating func write(_ text: String) {
        var text = text
        output.append(0x22)
        text.withUTF8 { bytes in
            guard let base = bytes.baseAddress else { return }
            var (run, index, count) = (0, 0, bytes.count)
            while index < count {
                let byte = base[index]
                guard byte < 0x20 || byte == 0x22 || byte == 0x5C || byte == 0x7F || byte > 0x7F && isASCII else {
                    index += 1
                    continue
                }
                output += UnsafeBufferPointer(start: base + run, count: index - run)
                let length = byte < 0x80 ? 1 : (~byte).leadingZeroBitCount
                escape(UnsafeBufferPointer(start: base + index, count: length))
                index += length
                run = index
            }
            output += UnsafeBufferPointer(start: base + run, count: count - run)
        }
        output.append(0x22)
    }

    private mutating func escape(_ scalar: UnsafeBufferPointer<UInt8>) {
        let short: UInt8? =
            switch scalar[0] {
            case 0x22, 0x5C: scalar[0]
            case 0x0A: 0x6E
            case 0x0D: 0x72
            case 0x09: 0x74
            default: nil
            }
        if let short {
            output.append(0x5C)
            return output.append(short)
        }
        for unit in String(lossy: scalar).utf16 {
            output += "\\u".utf8
            output += String(0x10000 + UInt32(unit), radix: 16).utf8.dropFirst()
        }
    }
}
#endif
