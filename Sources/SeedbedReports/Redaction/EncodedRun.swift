import SeedbedEngine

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
    private static let isInAnAlphabet = (UInt8.min...UInt8.max).map { $0.isNameCharacter || $0.isOne(of: "+/") }

    /// The runs that are long enough to say `length` bytes.
    static func all(in bytes: [UInt8], holding length: Int) -> [EncodedRun] {
        let isInAnAlphabet = isInAnAlphabet
        let least = max(shortest, length * 4 / 3)
        var found: [EncodedRun] = []
        var start = 0
        while start + least <= bytes.count {
            // No run starts before the last gap in a window of the least length.
            if let gap = (start..<start + least).last(where: { !isInAnAlphabet[Int(bytes[$0])] }) {
                start = gap + 1
                continue
            }
            let stretch = start..<bytes.end(from: start) { isInAnAlphabet[Int($0)] }
            start = stretch.upperBound + 1
            func runs(where belongs: (UInt8) -> Bool, _ read: (ArraySlice<UInt8>) -> EncodedRun?) {
                var first = stretch.lowerBound
                while first + least <= stretch.upperBound {
                    let end = bytes.end(from: first, while: belongs)
                    if end - first >= least, let run = read(bytes[first..<end]) { found.append(run) }
                    first = end + 1
                }
            }
            runs(where: \.isNameCharacter) { EncodedRun($0, of: bytes, in: .base64URL) }
            // Letters and digits alone fit both alphabets, and are read once.
            runs(where: { $0.isAlphanumeric || $0 == ASCII.plus || $0 == ASCII.slash }) {
                $0.allSatisfy(\.isAlphanumeric) ? nil : EncodedRun($0, of: bytes, in: .base64)
            }
        }
        return found
    }

    private init?(_ run: ArraySlice<UInt8>, of bytes: [UInt8], in alphabet: Alphabet) {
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
