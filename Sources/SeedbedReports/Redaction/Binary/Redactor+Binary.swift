import SeedbedEngine

/// What the redactor has learnt of the body that it is reading.
struct BodyState {
    static let holdsSecret = "holds a secret that cannot be taken out"
    static let isUnreadable = "cannot be decoded, and so not searched for secrets"

    var isBinary = false
    /// Why the body must be left out.
    var cause: String?
    /// How many more bytes may be decompressed in order to search it.
    var inflatable = 64 << 20
}

extension Redactor {
    /// How Zstandard, xz, bzip2, LZ4, 7-Zip and Apple's LZFSE and LZ4 start. Nothing here can read them.
    private static let unreadableMarks: [[UInt8]] =
        [[0x28, 0xB5, 0x2F, 0xFD], [0xFD, 0x37, 0x7A, 0x58], [0x04, 0x22, 0x4D, 0x18], [0x37, 0x7A, 0xBC, 0xAF]]
        + ["BZh", "bvx", "bv41"].map { (mark: String) in Array(mark.utf8) }
    /// RFC 1952, section 2.3.1.
    private static let gzipMark: [UInt8] = [0x1F, 0x8B, 8]
    private static let zipMark: [UInt8] = [0x50, 0x4B, 3, 4]

    /// A body that is no text. It changes only if it can be read and written again, so it is never damaged.
    func redacted(binary body: Data, essence: String) -> Data {
        if let list = redacted(propertyList: body) { return checked(binary: list) }
        if let message = redacted(protobuf: body, essence: essence) { return checked(binary: message) }
        // A compressed document is searched by its names too.
        if let plain = try? inflated(body, name: "", limit: state.inflatable) {
            state.inflatable -= plain.count
            let new = nested { redacted(body: plain, type: nil) } ?? plain
            if new != plain { state.cause = BodyState.holdsSecret }
        }
        return checked(binary: body)
    }

    /// The same bytes. If a secret is still in them, the body is to be left out.
    func checked(binary body: Data) -> Data {
        state.isBinary = true
        if state.cause == nil { state.cause = causeToLeaveOut(body) }
        return body
    }

    /// The bytes under a name in a binary format, which may be text, a key or a further document.
    func redacted(blob: Data, in field: NamedField, kind: String) -> Data {
        if let text = blob.plainText { return Data(redacted(text, in: field, kind: kind).utf8) }
        guard pass == .finding, field.sensitivity >= .credential, blob.contains(where: { $0 != 0 }) else {
            return nested { redacted(body: blob, type: nil, in: field, kind: kind) } ?? blob
        }
        _ = hide(blob.base64EncodedString(), in: field, kind: kind)
        return Data(count: blob.count)
    }

    /// Whether a number in a binary format is a secret, as a PIN is. It then becomes 0.
    func isSecret(integer digits: String, in field: NamedField) -> Bool {
        pass == .finding && (field.sensitivity > .none || field.role == .card)
            && placeholder(for: digits, in: field, kind: "key") != nil
    }

    /// A request's body, or a file in it. Of a binary one a recording keeps only a checksum, which must be that of the
    /// bytes that the app will send: as they were, or with a placeholder that an answer gave it.
    func redacted(upload: Data, type: String?, in field: NamedField = .unnamed, kind: String = "text") -> Data {
        let before = state
        state.isBinary = false
        let new = redacted(body: upload, type: type, in: field, kind: kind)
        defer { state.isBinary = state.isBinary || before.isBinary }
        guard let given, state.isBinary, upload.plainText == nil, MediaType.essence(type) != MediaType.form else {
            return new
        }
        state.cause = before.cause
        return pass == .spreading && given.occur(in: upload) ? new : upload
    }

    private func causeToLeaveOut(_ data: Data) -> String? {
        if pass == .finding ? showsSecret([UInt8](data)) : known.occur(in: data) { return BodyState.holdsSecret }
        if pass == .spreading, Self.unreadableMarks.contains(where: { data.starts(with: $0) }) {
            return BodyState.isUnreadable
        }
        for start in Self.compressedStarts(in: data) {
            guard let plain = try? inflatedStart(of: data[start...], limit: state.inflatable) else {
                return BodyState.isUnreadable
            }
            state.inflatable -= plain.count
            if plain.count >= KnownSecrets.shortest, let cause = nested({ causeToLeaveOut(plain) }) { return cause }
        }
        return nil
    }

    /// Where deflate data may start: at once, in an embedded gzip file, or in a member of a zip file.
    private static func compressedStarts(in data: Data) -> [Int] {
        func offsets(of mark: [UInt8]) -> [Int] {
            var found: [Int] = []
            while let range = data.range(ofBytes: mark, from: found.last.map { $0 + 1 } ?? data.startIndex) {
                found.append(range.lowerBound)
            }
            return found
        }
        func twoBytes(at offset: Int) -> Int { Int(data[offset]) + Int(data[offset + 1]) * 256 }
        // A member's header has 30 bytes, the last four of which are the lengths of its name and of further fields.
        let members = offsets(of: zipMark).filter { $0 + 30 <= data.endIndex }.map { (header: Int) -> Int in
            header + 30 + twoBytes(at: header + 26) + twoBytes(at: header + 28)
        }
        return Set([data.startIndex] + offsets(of: gzipMark) + members).filter { $0 < data.endIndex }.sorted()
    }

    /// Whether the bytes hold a JWT, a private key or a well-known service's key, which need no name.
    private func showsSecret(_ bytes: [UInt8]) -> Bool {
        guard Self.privateKeys(in: bytes).isEmpty else { return true }
        var start = 0
        while start < bytes.count {
            let end = bytes.end(from: start) { $0.isNameCharacter || $0 == ASCII.period }
            // The first byte may be the length, and the last the start of the next field.
            for range in end - start >= 20 ? [start..<end, start + 1..<end, start..<end - 1] : [] {
                if placeholder(for: String(lossy: bytes[range]), in: .nameless, kind: "binary body") != nil {
                    return true
                }
            }
            start = end + 1
        }
        return false
    }
}
