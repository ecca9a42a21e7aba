import SeedbedCore

/// A stretch of text that may be base64 or hexadecimal digits, and what it would then say.
struct EncodedRun {
    enum Alphabet {
        case hex
        case base64
        case base64URL
    }

    let range: Range<Int>
    let decoded: [UInt8]
    private let alphabet: Alphabet

    private static let shortest = 10
    private static let isInAnAlphabet = (UInt8.min...UInt8.max).map { $0.isNameCharacter || "+/".utf8.contains($0) }

    static func all(in bytes: [UInt8]) -> [EncodedRun] {
        let isInAnAlphabet = isInAnAlphabet
        var found: [EncodedRun] = []
        var start = 0
        while start < bytes.count {
            let stretch = start..<bytes.end(from: start) { isInAnAlphabet[Int($0)] }
            start = stretch.upperBound + 1
            guard stretch.count >= shortest else { continue }
            found += bytes[stretch].split { !$0.isNameCharacter }.compactMap {
                EncodedRun($0, of: bytes, in: .base64URL)
            }
            // Letters and digits alone fit both alphabets, and are read once.
            let standard = bytes[stretch].split { $0 == ASCII.hyphen || $0 == ASCII.underscore }
            found += standard.filter { !$0.allSatisfy(\.isAlphanumeric) }.compactMap {
                EncodedRun($0, of: bytes, in: .base64)
            }
        }
        return found
    }

    private init?(_ run: ArraySlice<UInt8>, of bytes: [UInt8], in alphabet: Alphabet) {
        guard run.count >= Self.shortest else { return nil }
        if let data = Data(hex: run) {
            range = run.indices
            decoded = Array(data)
            self.alphabet = .hex
        } else if run.dropFirst().contains(where: \.isUppercase), let data = base64Decoded(String(lossy: run)) {
            range = run.startIndex..<bytes.end(from: run.endIndex) { $0 == ASCII.equals }
            decoded = Array(data)
            self.alphabet = range.count > run.count ? .base64 : alphabet
        } else {
            return nil
        }
    }

    /// Other bytes in the same spelling.
    func encoding(_ data: Data) -> String {
        switch alphabet {
        case .hex: data.map { String(format: "%02x", $0) }.joined()
        case .base64: data.base64EncodedString()
        case .base64URL: data.base64URL
        }
    }
}

extension Data {
    /// RFC 4648, section 5, without padding.
    var base64URL: String {
        base64EncodedString().replacingOccurrences(of: "+", with: "-").replacingOccurrences(of: "/", with: "_")
            .replacingOccurrences(of: "=", with: "")
    }
}
