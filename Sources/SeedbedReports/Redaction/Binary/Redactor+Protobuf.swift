import SeedbedEngine

// The wire format has no names, so only what was found elsewhere or shows by its shape is a secret here.
extension Redactor {
    private static let kind = "protobuf field"

    /// A message, or the frames of gRPC. `nil` unless the body is one of those, and its type says so or says nothing.
    func redacted(protobuf body: Data, essence: String) -> Data? {
        if essence.hasBytes("grpc") || essence.hasBytes("connect+") { return redacted(frames: [UInt8](body)) }
        guard essence.hasBytes("proto") || essence.isEmpty || essence == MediaType.binary else { return nil }
        return redacted(message: [UInt8](body))
    }

    /// Each frame has a byte of flags and four of length. Only one with no flag set is a plain message.
    private func redacted(frames bytes: [UInt8]) -> Data? {
        var splice = Splice()
        var start = 0
        while start < bytes.count {
            guard let length = bytes.bigEndian(at: start + 1, size: 4), length <= bytes.count - start - 5 else {
                return nil
            }
            let end = start + 5 + Int(length)
            let old = Array(bytes[start + 5..<end])
            if bytes[start] == 0, let new = redacted(message: old), new != Data(old) {
                splice.replace(start + 1..<end, with: Data([UInt8](bigEndian: new.count, size: 4)) + new)
            } else if bytes[start] != 0 {
                _ = checked(binary: Data(old))
            }
            start = end
        }
        return splice.applied(to: Data(bytes))
    }

    private func redacted(message bytes: [UInt8]) -> Data? {
        guard let fields = Self.delimitedFields(in: bytes) else { return nil }
        var splice = Splice()
        for (lengthStart, content) in fields where content.count >= KnownSecrets.shortest {
            let old = Data(bytes[content])
            // Nothing says whether a field is a message or a string, and some bytes are both.
            var new = nested { redacted(message: [UInt8](old)) } ?? old
            if new == old, let text = old.plainText { new = Data(redacted(string: text).utf8) }
            if new != old { splice.replace(lengthStart..<content.upperBound, with: Self.varint(new.count) + new) }
        }
        return splice.applied(to: Data(bytes))
    }

    private func redacted(string text: String) -> String {
        if let json = redacted(jsonIn: text, in: .nameless) { return json }
        guard pass == .finding else { return spread(over: text, in: .nameless, kind: Self.kind) }
        return placeholder(for: text, in: .nameless, kind: Self.kind) ?? withoutPrivateKeys(text)
    }

    /// The fields that have a length, or `nil` unless the bytes are a whole message.
    private static func delimitedFields(in bytes: [UInt8]) -> [(lengthStart: Int, content: Range<Int>)]? {
        var index = 0
        func readVarint() -> UInt64? {
            let last = bytes.end(from: index) { $0 >= 0x80 }
            guard last < bytes.count, last - index < 10 else { return nil }
            defer { index = last + 1 }
            return bytes[index...last].reversed().reduce(UInt64(0)) { $0 << 7 | UInt64($1 & 0x7F) }
        }
        var fields: [(lengthStart: Int, content: Range<Int>)] = []
        while index < bytes.count {
            // A tag is the field's number, and three bits for how its value is written.
            guard let tag = readVarint(), tag >= 8 else { return nil }
            switch tag & 7 {
            case 0: guard readVarint() != nil else { return nil }
            case 1: index += 8
            case 5: index += 4
            case 2:
                let lengthStart = index
                guard let length = readVarint(), length <= bytes.count - index else { return nil }
                fields.append((lengthStart, index..<index + Int(length)))
                index += Int(length)
            default: return nil
            }
        }
        return index == bytes.count ? fields : nil
    }

    private static func varint(_ number: Int) -> Data {
        number < 0x80 ? Data([UInt8(number)]) : Data([UInt8(number & 0x7F) | 0x80]) + varint(number >> 7)
    }
}
