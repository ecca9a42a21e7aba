import SeedbedEngine

extension Placeholder {
    /// The start of 2099, so that an app never takes a recorded token to have run out.
    private static let farExpiry = 4_070_908_800

    /// `REDACTED`, then `REDACTED0001` and so on. Each is valid base64, and safe in a URL, a header and markup.
    package static func plain(_ number: Int) -> String {
        number == 0 ? marker : marker + padded(number, to: number < 10_000 ? 4 : 8)
    }

    /// A placeholder that an app can decode as it would `secret`.
    ///
    /// - Parameter redactClaims: Takes the secrets out of a JWT's claims.
    static func shaped(like secret: String, number: Int, redactClaims: (Data) -> Data) -> String {
        let bytes = Array(secret.utf8)
        if bytes.allSatisfy(\.isDigit) { return padded(number, to: bytes.count) }
        if let card = CardNumber(secret) {
            var digits = Array(padded(number, to: card.digits.utf8.count).utf8)[...]
            return String(lossy: bytes.map { $0.isDigit ? digits.removeFirst() : $0 })
        }
        if ValueShape.uuidLength(in: bytes[...]) == bytes.count {
            return "\(hexMarker)-0000-4000-8000-\(padded(number, to: 12))"
        }
        if bytes.count >= 16, bytes.allSatisfy({ $0.hexValue != nil }) {
            return hexMarker + padded(number, to: bytes.count - hexMarker.count)
        }
        if ValueShape.isJWT(secret) {
            return jwt(like: secret.pieces("."), number: number, redactClaims: redactClaims)
        }
        let padding = bytes.reversed().prefix { $0 == ASCII.equals }.count
        guard (1...2).contains(padding), bytes.count >= 20, bytes.count.isMultiple(of: 4) else { return plain(number) }
        // A key in base64 must decode to as many bytes. Its last digit has bits to spare, which are 0 in "0" and "A".
        let ending = (padding == 1 ? "0" : "A") + String(repeating: "=", count: padding)
        return marker + padded(number, to: bytes.count - marker.count - ending.count) + ending
    }

    /// A placeholder as long as a generated value, which is a UUID, hexadecimal digits or base64 if that is.
    static func standIn(for value: String, number: Int) -> String {
        let shaped = Self.shaped(like: value, number: number) { $0 }
        guard shaped == plain(number) else { return shaped }
        let start = value.utf8.allSatisfy { $0.hexValue != nil } ? hexMarker : marker
        let ending = value.hasSuffix("==") ? "A==" : value.hasSuffix("=") ? "=" : ""
        return start + padded(number, to: value.utf8.count - start.count - ending.count) + ending
    }

    /// The header and the claims are no secret without the signature, and an app may read them.
    private static func jwt(like parts: [String], number: Int, redactClaims: (Data) -> Data) -> String {
        guard parts.count == 3, let data = base64Decoded(parts[1]),
            let claims = JSON(parsing: redactClaims(data))?.members
        else { return ([parts[0]] + parts.dropFirst().map { _ in plain(number) }).joined(separator: ".") }
        let lasting = claims.map { $0.key == "exp" ? JSON.Member("exp", .integer(farExpiry)) : $0 }
        let payload = JSON.object([JSON.Member("redacted", .bool(true))] + lasting).compactText()
        return [parts[0], Data(payload.utf8).base64URL, plain(number)].joined(separator: ".")
    }

    private static func padded(_ number: Int, to length: Int) -> String {
        String(repeating: "0", count: max(0, length - String(number).count)) + String(number)
    }

    /// A number above that of every placeholder in a file's text.
    package static func numberAfter(thoseIn text: Data) -> Int {
        let numbers = separated(from: text).found.map { _, placeholder in
            let digits = placeholder.dropFirst(marker.count).split(separator: "-").last ?? ""
            return Int(UInt32(digits) ?? 0) + 1
        }
        return numbers.max() ?? 0
    }

    /// Each placeholder in some bytes with the word before it, and the bytes without them.
    package static func separated(from data: Data) -> (found: [(name: String, text: String)], rest: Data) {
        let bytes = [UInt8](data)
        var found: [(name: String, text: String)] = []
        var splice = Splice()
        for opening in [marker, hexMarker] {
            var index = bytes.offset(of: opening, from: 0)
            while index < bytes.count {
                let end = index + (length(in: bytes[index...]) ?? opening.count)
                let name = bytes[..<index].suffix(100).split { !$0.isNameCharacter }.last ?? []
                found.append((String(lossy: name), String(lossy: bytes[index..<end])))
                splice.replace(index..<end, with: "")
                index = bytes.offset(of: opening, from: end)
            }
        }
        return (found, splice.applied(to: data))
    }
}
