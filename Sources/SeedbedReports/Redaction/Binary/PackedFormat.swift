import SeedbedEngine

/// MessagePack or CBOR (RFC 8949). Their lists and maps count items, not bytes, so a string can change its length.
enum PackedFormat {
    case messagePack
    case cbor

    /// The start of an item. A length is that of the bytes which follow.
    enum Head {
        case text(length: UInt64)
        case bytes(length: UInt64)
        case integer(UInt64)
        /// Without a count, it goes on to an `end`.
        case list(count: UInt64?)
        case map(count: UInt64?)
        case end
        /// It says what the next item means.
        case tag
        case other(length: UInt64)
    }

    /// The head at an offset, and its own size. `nil` if there is no valid one.
    func head(in bytes: [UInt8], at start: Int) -> (head: Head, size: Int)? {
        guard start < bytes.count else { return nil }
        let first = bytes[start]
        /// A head whose first byte is followed by a number of `size` bytes.
        func sized(_ size: Int, _ make: (UInt64) -> Head) -> (head: Head, size: Int)? {
            bytes.bigEndian(at: start + 1, size: size).map { (make($0), 1 + size) }
        }
        guard self == .messagePack else {
            let (major, extra) = (first >> 5, first & 0x1F)
            if extra < 24 { return (Self.cborHead(major: major, UInt64(extra)), 1) }
            if extra < 28 { return sized(1 << Int(extra - 24)) { Self.cborHead(major: major, $0) } }
            switch first {
            case 0x9F: return (.list(count: nil), 1)
            case 0xBF: return (.map(count: nil), 1)
            case 0xFF: return (.end, 1)
            default: return nil
            }
        }
        switch first {
        case 0x00...0x7F: return (.integer(UInt64(first)), 1)
        case 0x80...0x8F: return (.map(count: UInt64(first - 0x80)), 1)
        case 0x90...0x9F: return (.list(count: UInt64(first - 0x90)), 1)
        case 0xA0...0xBF: return (.text(length: UInt64(first - 0xA0)), 1)
        case 0xC1: return nil
        case 0xC4...0xC6: return sized(1 << Int(first - 0xC4)) { .bytes(length: $0) }
        // An extension has one more byte, for its type.
        case 0xC7...0xC9: return sized(1 << Int(first - 0xC7)) { .other(length: $0 + 1) }
        case 0xCA...0xCB: return (.other(length: first == 0xCA ? 4 : 8), 1)
        case 0xCC...0xCF: return sized(1 << Int(first - 0xCC)) { .integer($0) }
        case 0xD0...0xD3: return sized(1 << Int(first - 0xD0)) { .integer($0) }
        case 0xD4...0xD8: return (.other(length: (UInt64(1) << UInt64(first - 0xD4)) + 1), 1)
        case 0xD9...0xDB: return sized(1 << Int(first - 0xD9)) { .text(length: $0) }
        case 0xDC...0xDD: return sized(first == 0xDC ? 2 : 4) { .list(count: $0) }
        case 0xDE...0xDF: return sized(first == 0xDE ? 2 : 4) { .map(count: $0) }
        default: return (.other(length: 0), 1)
        }
    }

    private static func cborHead(major: UInt8, _ number: UInt64) -> Head {
        switch major {
        case 0: .integer(number)
        case 2: .bytes(length: number)
        case 3: .text(length: number)
        case 4: .list(count: number)
        case 5: .map(count: number)
        case 6: .tag
        default: .other(length: 0)
        }
    }

    /// A whole string or run of bytes, with the shortest head.
    func item(_ content: Data, isText: Bool) -> Data {
        let length = content.count
        let step = length < 0x100 ? 0 : length < 0x10000 ? 1 : 2
        let short: (first: UInt8, limit: Int)
        let long: UInt8
        switch (self, isText) {
        case (.messagePack, true): (short, long) = ((0xA0, 32), 0xD9)
        case (.messagePack, false): (short, long) = ((0, 0), 0xC4)
        case (.cbor, true): (short, long) = ((0x60, 24), 0x78)
        case (.cbor, false): (short, long) = ((0x40, 24), 0x58)
        }
        if length < short.limit { return Data([short.first + UInt8(length)]) + content }
        return Data([long + UInt8(step)]) + Data([UInt8](bigEndian: length, size: 1 << step)) + content
    }
}

extension [UInt8] {
    init(bigEndian number: Int, size: Int) {
        self = (0..<size).reversed().map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
    }

    /// `nil` if the bytes end before the number does.
    func bigEndian(at start: Int, size: Int) -> UInt64? {
        start + size <= count ? self[start..<start + size].reduce(UInt64(0)) { $0 << 8 | UInt64($1) } : nil
    }
}
