import Seedbed
import SeedbedEngine

/// A request's line and headers, read by RFC 9112.
package struct HTTPRequestHead {
    let method: String
    /// The path and query.
    private(set) var target: String
    /// The host and port that the client asked for.
    private(set) var authority: String
    let headers: [Header]
    let isHTTP10: Bool
    /// `nil` for a chunked body.
    private let length: Int?

    package init(from reader: ByteReader) throws {
        var room = Limits.headerBytes
        var line = try Self.line(from: reader, room: &room)
        while line.isEmpty { line = try Self.line(from: reader, room: &room) }
        let words = String(lossy: line).pieces(" ")
        guard words.count == 3, words[0].isToken, words[2].hasPrefix("HTTP/"),
            !line.contains(where: { $0 < ASCII.space || $0 == ASCII.delete })
        else {
            throw HTTPRefusal(400, "The request line is not METHOD /path HTTP/1.1. This server does not speak TLS.")
        }
        guard words[2] == "HTTP/1.1" || words[2] == "HTTP/1.0" else {
            throw HTTPRefusal(400, "This server speaks only HTTP/1.1 and 1.0.")
        }
        method = words[0]
        target = words[1]
        isHTTP10 = words[2] == "HTTP/1.0"
        headers = try Self.fields(from: reader, room: &room)

        let hosts = headers.filter { $0.isNamed("Host") }
        guard hosts.count == 1 || hosts.isEmpty && isHTTP10 else {
            throw HTTPRefusal(400, "A request needs exactly one Host header.")
        }
        authority = hosts.first?.value ?? "127.0.0.1"
        if target.utf8.first != ASCII.slash {
            guard target.lowercased().hasPrefix("http://") else {
                throw HTTPRefusal(400, "The request's target is not a path.")
            }
            try Self.check(authority: authority)
            let (origin, rest) = NormalURL.split(url: target)
            authority = String(origin.dropFirst("http://".count))
            target = rest.utf8.first == ASCII.slash ? rest : "/" + rest
        }
        try Self.check(authority: authority)
        length = try Self.length(in: headers)
    }

    var expectsContinue: Bool { !isHTTP10 && Self.list("Expect", in: headers).contains("100-continue") }
    var keepsAlive: Bool { !isHTTP10 && !Self.list("Connection", in: headers).contains("close") }

    package func readBody(from reader: ByteReader) throws -> Data {
        if let length { return try reader.read(length) }
        var body = Data()
        while true {
            guard let line = try reader.line(limit: 4096),
                case let digits = String(lossy: line).cut(at: ";").before.trimmed,
                !digits.isEmpty, digits.utf8.allSatisfy({ $0.hexValue != nil })
            else { throw HTTPRefusal(400, "A chunk does not start with its size in hex.") }
            guard let size = Int(digits, radix: 16), size <= Limits.bytes - body.count else { throw Self.bodyTooLarge }
            if size == 0 { break }
            try reader.append(size, to: &body)
            guard try reader.line(limit: 0) != nil else {
                throw HTTPRefusal(400, "A chunk is longer than its size says.")
            }
        }
        var room = Limits.headerBytes
        _ = try Self.fields(from: reader, room: &room)
        return body
    }

    private static var bodyTooLarge: HTTPRefusal {
        HTTPRefusal(413, Limits.exceeded("The body", limit: Limits.bytes).message)
    }

    private static func line(from reader: ByteReader, room: inout Int) throws -> [UInt8] {
        guard room > 0, let line = try reader.line(limit: room) else {
            throw HTTPRefusal(431, Limits.exceeded("The header section", limit: Limits.headerBytes).message)
        }
        room -= line.count + 2
        return line
    }

    private static func fields(from reader: ByteReader, room: inout Int) throws -> [Header] {
        var headers: [Header] = []
        while case let line = try line(from: reader, room: &room), !line.isEmpty {
            guard case (let name, let value?) = String(lossy: line).cut(at: ":"),
                (try? Header(name, value).validate()) != nil
            else {
                throw HTTPRefusal(400, "Header line \(headers.count + 1) is not NAME: VALUE.")
            }
            headers.append(Header(name, value.trimmed))
        }
        return headers
    }

    /// A page in a browser could reach this port through a name of its own, so only loopback names are served.
    private static func check(authority: String) throws {
        let (host, port) = NormalURL.split(authority: authority.lowercased())
        guard Origin.loopbackHosts.contains(host), port.isEmpty || UInt16(port) != nil else {
            throw HTTPRefusal(
                403, "The host \(quoted(masked(url: authority))) is refused. Ask for 127.0.0.1 or localhost.")
        }
    }

    /// Section 6.3. A request whose length could be read in two ways is refused.
    private static func length(in headers: [Header]) throws -> Int? {
        let codings = list("Transfer-Encoding", in: headers)
        let lengths = Set(list("Content-Length", in: headers))
        guard codings.isEmpty else {
            guard codings == ["chunked"], lengths.isEmpty else {
                throw HTTPRefusal(400, "Transfer-Encoding must be \"chunked\" alone, without Content-Length.")
            }
            return nil
        }
        guard let digits = lengths.first else { return 0 }
        guard lengths.count == 1, !digits.isEmpty, digits.utf8.allSatisfy(\.isDigit) else {
            throw HTTPRefusal(400, "Content-Length is not one whole number.")
        }
        guard let length = Int(digits), length <= Limits.bytes else { throw bodyTooLarge }
        return length
    }

    static func list(_ name: String, in headers: [Header]) -> [String] {
        headers.filter { $0.isNamed(name) }.flatMap { $0.value.lowercased().pieces(",").map(\.trimmed) }
    }
}
