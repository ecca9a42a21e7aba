#if HAS_ENGINE
extension HAREntry {
    /// RFC 1952, section 2.3.1.
    private static let gzipSignature: [UInt8] = [31, 139]

    mutating func readBody(of content: JSON, into reply: inout Reply) {
        let text = content["text"]?.string ?? ""
        if content["encoding"]?.string?.lowercased() == "base64" {
            // A list of pieces is Polly's, and is read when it is decompressed.
            guard let data = text.hasPrefix("[") ? Data(text.utf8) : base64Decoded(text) else {
                bodyProblem = "its body is not valid base64"
                return
            }
            reply.body = data
        } else if content["_isBinary"] == .bool(true), let data = Data(hex: text.utf8) {
            reply.body = data
        } else if text.isEmpty, let name = content["_file"]?.string {
            readBody(fromFile: name, into: &reply)
        } else {
            reply.body = Data(text.utf8)
            reply.headers.relabelCharset(forArchived: text)
        }
    }

    /// Most exporters decode a body and leave its `Content-Encoding`. Returns whether this body was still compressed.
    mutating func decompress(_ reply: inout Reply, content: JSON) -> Bool {
        guard let coding = reply.headers.value("Content-Encoding")?.lowercased(), !reply.body.isEmpty else {
            return false
        }
        let isStatedBinary = content["_isBinary"] == .bool(true) || content["encoding"] != nil
        let joined = Self.joinedPieces(of: content["text"]?.string ?? "", isBase64: content["encoding"] != nil)
        let bytes = joined ?? reply.body
        let isGzip = bytes.starts(with: Self.gzipSignature) && !MediaType.essence(reply.contentType).hasSuffix("gzip")
        let isCompressed = isGzip || joined != nil && isStatedBinary || reply.isInUnknownCoding
        guard isCompressed || coding == "deflate" else { return false }
        do {
            guard isGzip || coding == "deflate" else { throw SeedbedError.invalid("only gzip and deflate are read") }
            reply.body = try inflated(bytes, name: "it", limit: inflatable)
            inflatable -= reply.body.count
        } catch {
            // Nothing marks deflate, so the exporter may well have decoded it.
            guard isCompressed else { return false }
            reply.body = bytes
            bodyProblem = "its body is still compressed; export with decoded bodies (\(error))"
        }
        return true
    }

    /// Polly keeps a compressed body as a JSON list of its pieces, each in hexadecimal or base64.
    private static func joinedPieces(of text: String, isBase64: Bool) -> Data? {
        guard text.hasPrefix("[\""), let pieces = JSON(parsing: Data(text.utf8))?.elements else { return nil }
        var joined = Data()
        let isHex = !isBase64 && pieces.first?.string?.utf8.allSatisfy { $0.hexValue != nil } == true
        for piece in pieces {
            guard let data = piece.string.flatMap({ isHex ? Data(hex: $0.utf8) : base64Decoded($0) }) else {
                return nil
            }
            joined += data
        }
        return joined
    }

    private mutating func readBody(fromFile name: String, into reply: inout Reply) {
        guard let base = folder.map(realPath), case let path = realPath(of: base + "/" + name),
            path.hasPrefix(base == "/" ? base : base + "/"), let data = try? readFile(at: path)
        else {
            bodyProblem = "its body file \(quoted(name)) is not in the archive's folder"
            return
        }
        reply.body = data
    }
}

extension Reply {
    /// Whether a body that should be text is still in Brotli or Zstandard. Its header often outlives its decoding.
    package var isInUnknownCoding: Bool {
        guard let coding = headers.value("Content-Encoding")?.lowercased(), ["br", "zstd"].contains(coding),
            MediaType.isJSON(contentType) || MediaType.essence(contentType).hasPrefix("text/")
        else { return false }
        return String(exactly: body) == nil && body.contains { $0.isControl && !$0.isSpace }
    }
}

extension [Header] {
    /// An exporter has decoded a body that it gives as text, so the charset that the server named no longer holds.
    fileprivate mutating func relabelCharset(forArchived text: String) {
        guard let index = firstIndex(where: { $0.isNamed("Content-Type") }),
            let charset = MediaType.parameter("charset", in: self[index].value),
            !charset.equalsIgnoringCase("utf-8"), text.utf8.contains(where: { $0 > ASCII.delete })
        else { return }
        self[index].value = MediaType.essence(self[index].value) + "; charset=utf-8"
    }
}
#endif
