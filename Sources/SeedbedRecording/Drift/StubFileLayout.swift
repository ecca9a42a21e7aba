import SeedbedEngine
import SeedbedReports

/// Where each response stands in the text of a valid stub file, so that one can be changed and all else left alone.
struct StubFileLayout {
    struct Response {
        struct Member {
            let key: String
            /// From the key's opening quote to the value's end.
            let range: Range<Int>
        }

        /// The offset of its opening brace.
        let start: Int
        let members: [Member]
    }

    /// The responses of each of the file's own stubs.
    private(set) var stubs: [[Response]] = []
    private let bytes: [UInt8]

    init(_ text: Data) throws {
        bytes = [UInt8](text)
        stubs = try JSONReader.read(text, name: nil, lenient: true) { json in
            var stubs: [[Response]] = []
            try json.object { key, _ in
                guard key == "stubs", try json.peek() == ASCII.openBracket else { return try json.skip() }
                try json.array { stubs.append(try Self.responses(ofStubIn: json)) }
            }
            return stubs
        }
    }

    /// Gives a response each `new` member in place of the one with any of `keys`. With `nil`, that one goes.
    func apply(_ changes: [(keys: Set<String>, new: JSON.Member?)], to response: Response, by splice: inout Splice) {
        let first = response.members.first?.range.lowerBound ?? response.start + 1
        let gap = String(lossy: bytes[..<first].reversed().prefix(while: \.isSpace).reversed())
        var added: [String] = []
        var remaining = response.members.count
        var edits: [(range: Range<Int>, text: String)] = []
        for (keys, new) in changes {
            guard let old = response.members.first(where: { keys.contains($0.key) })?.range else {
                if let new { added.append(text(of: new, at: first, isIndented: gap.hasBytes("\n"))) }
                continue
            }
            if let new {
                edits.append((old, text(of: new, at: old.lowerBound, isIndented: bytes[old].contains(ASCII.lineFeed))))
            } else {
                edits.append((withComma(old), ""))
                remaining -= 1
            }
        }
        if !added.isEmpty {
            splice.replace(first..<first, with: (added + (remaining > 0 ? [""] : [])).joined(separator: "," + gap))
        }
        for (range, text) in edits { splice.replace(range, with: text) }
    }

    /// A member in the indentation and the line endings of its place.
    private func text(of member: JSON.Member, at offset: Int, isIndented: Bool) -> String {
        let key = JSON.string(member.key).compactText() + ": "
        guard isIndented else { return key + member.value.compactText() }
        let lineStart = bytes[..<offset].lastIndex(of: ASCII.lineFeed).map { $0 + 1 } ?? 0
        let lineBreak = bytes[padded: lineStart - 2] == ASCII.carriageReturn ? "\r\n" : "\n"
        let margin = String(lossy: bytes[lineStart...].prefix(while: \.isSpace))
        return key + String(lossy: member.value.indented()).pieces("\n").joined(separator: lineBreak + margin)
    }

    private func withComma(_ member: Range<Int>) -> Range<Int> {
        let next = bytes.end(from: member.upperBound, while: \.isSpace)
        if bytes[next] == ASCII.comma { return member.lowerBound..<bytes.end(from: next + 1, while: \.isSpace) }
        let previous = bytes[..<member.lowerBound].lastIndex { !$0.isSpace } ?? 0
        return bytes[previous] == ASCII.comma ? previous..<member.upperBound : member
    }

    private static func responses(ofStubIn json: JSONReader) throws -> [Response] {
        var responses: [Response] = []
        try json.object { key, _ in
            switch (key, try json.peek()) {
            case ("response", ASCII.openBrace): responses = [try response(in: json)]
            case ("responses", ASCII.openBracket): try json.array { responses.append(try response(in: json)) }
            default: try json.skip()
            }
        }
        return responses
    }

    private static func response(in json: JSONReader) throws -> Response {
        let start = try json.start()
        var members: [Response.Member] = []
        try json.object { key, position in
            try json.skip()
            members.append(Response.Member(key: key, range: position..<json.offset))
        }
        return Response(start: start, members: members)
    }
}
