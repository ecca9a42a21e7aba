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

    static func all(in bytes: [UInt8]) -> [EncodedRun] {
        runs(in: bytes, alphabet: .base64URL, holding: \.isNameCharacter)
            + runs(in: bytes, alphabet: .base64) { $0.isAlphanumeric || $0 == ASCII.plus || $0 == ASCII.slash }
    }

    /// Other bytes in the same spelling.
    func encoding(_ data: Data) -> String {
        switch alphabet {
        case .hex: data.map { String(format: "%02x", $0) }.joined()
        case .base64: data.base64EncodedString()
        case .base64URL: data.base64URL
        }
    }

    private static func runs(in bytes: [UInt8], alphabet: Alphabet, holding holds: (UInt8) -> Bool) -> [EncodedRun] {
        var runs: [EncodedRun] = []
        var start = 0
        while start < bytes.count {
            let end = bytes.end(from: start, while: holds)
            let run = bytes[start..<end]
            start = end + 1
            // Letters and digits alone fit both alphabets, and are read once.
            guard run.count >= 10, alphabet == .base64URL || !run.allSatisfy(\.isAlphanumeric) else { continue }
            if run.count.isMultiple(of: 2), let data = Data(hex: run) {
                runs.append(EncodedRun(range: run.indices, decoded: Array(data), alphabet: .hex))
            } else if run.dropFirst().contains(where: \.isCapital), let data = base64Decoded(String(lossy: run)) {
                let padded = run.startIndex..<bytes.end(from: end) { $0 == ASCII.equals }
                let isPadded = padded.upperBound > end
                runs.append(EncodedRun(range: padded, decoded: Array(data), alphabet: isPadded ? .base64 : alphabet))
            }
        }
        return runs
    }
}

extension Data {
    /// RFC 4648, section 5, without padding.
    var base64URL: String {
        base64EncodedString().replacingOccurrences(of: "+", with: "-").replacingOccurrences(of: "/", with: "_")
            .replacingOccurrences(of: "=", with: "")
    }
}
