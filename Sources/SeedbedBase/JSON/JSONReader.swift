#if HAS_ENGINE
/// A one-pass JSON parser that its caller drives, so that an error can name its position and no tree need be built.
///
/// It reads through a pointer, so that a large HAR file is never copied.
package final class JSONReader {
    /// What is wrong at a byte offset. `read` turns it into a message.
    package struct Problem: Error {
        package let offset: Int
        package let cause: String
        package var code: SeedbedError.Code

        package init(offset: Int, cause: String, code: SeedbedError.Code = .invalidInput) {
            self.offset = offset
            self.cause = cause
            self.code = code
        }
    }

    package let bytes: UnsafePointer<UInt8>
    package let count: Int
    /// Whether comments and trailing commas are accepted.
    let isLenient: Bool
    /// If not `nil`, invalid bytes in strings are counted here and are no error.
    package var damagedCharacters: Int?
    // These two change at every token, where checks of exclusive access are costly.
    @exclusivity(unchecked) package var offset = 0
    @exclusivity(unchecked) private var depth = 0

    private init(_ bytes: UnsafePointer<UInt8>, count: Int, isLenient: Bool) {
        self.bytes = bytes
        self.count = count
        self.isLenient = isLenient
    }

    /// Lets `body` read the one value in `data`.
    ///
    /// With a `name`, an error gives that name, the line, the column and the key path.
    package static func read<Result>(
        _ data: Data, name: String?, lenient: Bool = false, _ body: (JSONReader) throws -> Result
    ) throws -> Result {
        try (data.isEmpty ? Data([ASCII.space]) : data).withUnsafeBytes { raw in
            let base = raw.baseAddress!.assumingMemoryBound(to: UInt8.self)
            let reader = JSONReader(base, count: data.count, isLenient: lenient)
            do {
                let result = try body(reader)
                try reader.skipSpace()
                guard reader.offset == reader.count else { throw reader.unexpected("the end of the text") }
                return result
            } catch let problem as Problem {
                guard let name else { throw problem }
                throw SeedbedError(problem.code, "\(name):\(reader.place(of: problem.offset)): \(problem.cause)")
            }
        }
    }

    package func problem(_ cause: String, at position: Int? = nil) -> Problem {
        Problem(offset: position ?? offset, cause: cause)
    }

    /// The first byte of the next token, or 0 at the end.
    @discardableResult @inline(__always)
    package func peek() throws -> UInt8 {
        if offset < count, bytes[offset] > ASCII.space, bytes[offset] != ASCII.slash { return bytes[offset] }
        try skipSpace()
        return offset < count ? bytes[offset] : 0
    }

    /// Where the next token starts.
    package func start() throws -> Int {
        try peek()
        return offset
    }

    /// Reads an object. `member` gets each key and its offset, and must read the value.
    package func object(_ member: (String, Int) throws -> Void) throws {
        try sequence(opening: ASCII.openBrace, "an object") {
            let position = try keyStart()
            let key = try string()
            try colon()
            try member(key, position)
        }
    }

    /// Reads an array. `element` must read each value.
    package func array(_ element: () throws -> Void) throws {
        try sequence(opening: ASCII.openBracket, "a list", element)
    }

    package func bool() throws -> Bool {
        if try word("true") { return true }
        if try word("false") { return false }
        throw unexpected("true or false")
    }

    package func tree() throws -> JSON {
        switch try peek() {
        case ASCII.openBrace:
            var members: [JSON.Member] = []
            try nested { try object { key, _ in members.append(JSON.Member(key, try tree())) } }
            return .object(members)
        case ASCII.openBracket:
            var elements: [JSON] = []
            try nested { try array { elements.append(try tree()) } }
            return .array(elements)
        case ASCII.quote: return .string(try string())
        case UInt8(ascii: "t"), UInt8(ascii: "f"): return .bool(try bool())
        case ASCII.hyphen, ASCII.zero...ASCII.nine: return .number(try number())
        default:
            guard try word("null") else { throw unexpected("a JSON value") }
            return .null
        }
    }

    /// Checks a value and moves past it.
    package func skip() throws {
        switch try peek() {
        case ASCII.openBrace:
            try nested {
                try sequence(opening: ASCII.openBrace, "an object") {
                    _ = try keyStart()
                    try skipString()
                    try colon()
                    try skip()
                }
            }
        case ASCII.openBracket: try nested { try array(skip) }
        case ASCII.quote: try skipString()
        case ASCII.hyphen, ASCII.zero...ASCII.nine: try skipNumber()
        case UInt8(ascii: "t"), UInt8(ascii: "f"): _ = try bool()
        default: _ = try tree()
        }
    }

    /// A value's bytes as written, less white space, comments and trailing commas.
    package func compact() throws -> Data {
        let first = try start()
        try skip()
        let end = offset
        var output = Data(count: end - first)
        offset = first
        output.count = try output.withUnsafeMutableBytes { buffer in
            let target = buffer.baseAddress!.assumingMemoryBound(to: UInt8.self)
            var length = 0
            while offset < end {
                let byte = try peek()
                let token = offset
                if byte == ASCII.quote { try skipString() } else { offset += 1 }
                if byte == ASCII.closeBracket || byte == ASCII.closeBrace, target[length - 1] == ASCII.comma {
                    length -= 1
                }
                (target + length).update(from: bytes + token, count: offset - token)
                length += offset - token
            }
            return length
        }
        return output
    }

    private func sequence(opening: UInt8, _ name: StaticString, _ item: () throws -> Void) throws {
        guard try peek() == opening else { throw unexpected("\(name)") }
        let closing = opening == ASCII.openBrace ? ASCII.closeBrace : ASCII.closeBracket
        offset += 1
        if try peek() != closing {
            while true {
                try item()
                if try peek() == closing { break }
                guard try peek() == ASCII.comma else { throw unexpected("\",\" or \"\(Unicode.Scalar(closing))\"") }
                offset += 1
                if isLenient, try peek() == closing { break }
            }
        }
        offset += 1
    }

    private func nested(_ body: () throws -> Void) throws {
        guard depth < Limits.nesting else {
            throw Problem(
                offset: offset, cause: "nested deeper than the limit of \(Limits.nesting) levels", code: .tooLarge)
        }
        depth += 1
        defer { depth -= 1 }
        try body()
    }

    private func keyStart() throws -> Int {
        guard try peek() == ASCII.quote else { throw unexpected("a key in double quotes") }
        return offset
    }

    private func colon() throws {
        guard try peek() == ASCII.colon else { throw unexpected("\":\"") }
        offset += 1
    }

    private func word(_ text: StaticString) throws -> Bool {
        try peek()
        let length = text.utf8CodeUnitCount
        guard count - offset >= length, memcmp(bytes + offset, text.utf8Start, length) == 0 else { return false }
        offset += length
        return true
    }
}
#endif
