import SeedbedEngine

extension Redactor {
    /// `nil` unless the body is MessagePack or CBOR: by its type, or, with none, by being exactly one list or map.
    func redacted(packed body: Data, essence: String) -> Data? {
        let formats: [PackedFormat]
        let isGuessed = essence.isEmpty || essence == MediaType.binary
        if essence.hasBytes("msgpack") || essence.hasBytes("messagepack") {
            formats = [.messagePack]
        } else if essence.hasBytes("cbor") {
            formats = [.cbor]
        } else if isGuessed, body.first?.isASCII == false {
            formats = [.messagePack, .cbor]
        } else {
            return nil
        }
        // The redactor learns from what it is shown, so it is shown nothing until the whole body has been read.
        for format in formats {
            var reader = PackedReader(format: format, bytes: [UInt8](body), policy: policy)
            if reader.readAll(asOneContainer: isGuessed) { return redacted(body, readBy: reader) }
        }
        return nil
    }

    private func redacted(_ body: Data, readBy reader: PackedReader) -> Data {
        var splice = Splice()
        for (head, range, content, field) in reader.values {
            if case .integer(let number) = head {
                if isSecret(integer: String(number), in: field) { splice.replace(range, with: Data([0])) }
                continue
            }
            let old = Data(reader.bytes[content])
            let kind = field.name.isEmpty ? "binary value" : "key"
            if case .text = head, let text = String(exactly: old) {
                let new = Data(redacted(text, in: field, kind: kind).utf8)
                if new != old { splice.replace(range, with: reader.format.item(new, isText: true)) }
            } else if case .bytes = head, case let new = redacted(blob: old, in: field, kind: kind), new != old {
                splice.replace(range, with: reader.format.item(new, isText: false))
            }
        }
        return splice.applied(to: body)
    }
}

/// Lists the strings, bytes and integers of a document, each with the field that names it.
private struct PackedReader {
    private static let deepest = 64

    let format: PackedFormat
    let bytes: [UInt8]
    let policy: SecretPolicy
    var values: [(head: PackedFormat.Head, range: Range<Int>, content: Range<Int>, field: NamedField)] = []
    var index = 0

    /// Returns whether the bytes are valid.
    mutating func readAll(asOneContainer: Bool) -> Bool {
        if asOneContainer {
            switch format.head(in: bytes, at: 0)?.head {
            case .list?, .map?, .tag?: return read(in: .nameless, depth: 0) && index == bytes.count
            default: return false
            }
        }
        while index < bytes.count {
            guard read(in: .nameless, depth: 0) else { return false }
        }
        return true
    }

    private mutating func read(in field: NamedField, depth: Int) -> Bool {
        let start = index
        guard depth < Self.deepest, let (head, size) = format.head(in: bytes, at: start) else { return false }
        index += size
        switch head {
        case .text(let length), .bytes(let length), .other(let length):
            guard length <= bytes.count - index else { return false }
            index += Int(length)
            values.append((head, start..<index, start + size..<index, field))
            return true
        case .integer:
            if field.sensitivity > .none || field.role == .card {
                values.append((head, start..<index, index..<index, field))
            }
            return true
        case .list(let count): return readItems(count, areNamed: false, in: field, depth: depth + 1)
        case .map(let count): return readItems(count, areNamed: true, in: field, depth: depth + 1)
        case .tag: return read(in: field, depth: depth + 1)
        case .end: return false
        }
    }

    private mutating func readItems(_ count: UInt64?, areNamed: Bool, in parent: NamedField, depth: Int) -> Bool {
        for _ in 0..<(count ?? UInt64.max) {
            if count == nil, case .end? = format.head(in: bytes, at: index)?.head {
                index += 1
                break
            }
            var field = parent.element
            if areNamed {
                let known = values.count
                guard read(in: .nameless, depth: depth) else { return false }
                if values.count == known + 1, case .text = values[known].head {
                    field = policy.field(String(lossy: bytes[values[known].content]), in: parent)
                }
                values.removeLast(values.count - known)
            }
            guard read(in: field, depth: depth) else { return false }
        }
        return true
    }
}
