import Foundation

/// The secret that ties a sign-in to the app that began it (RFC 7636).
struct ProofKey {
    var verifier = Self.base64URL((0..<32).map { _ in UInt8.random(in: .min ... .max) })

    var challenge: String { Self.base64URL(sha256(Array(verifier.utf8))) }

    private static func base64URL(_ bytes: [UInt8]) -> String {
        Data(bytes).base64EncodedString().replacingOccurrences(of: "+", with: "-")
            .replacingOccurrences(of: "/", with: "_").replacingOccurrences(of: "=", with: "")
    }
}

/// FIPS 180-4. An app for Apple's platforms alone would use CryptoKit.
private func sha256(_ message: [UInt8]) -> [UInt8] {
    func fraction(_ value: Double) -> UInt32 { UInt32((value - value.rounded(.down)) * pow(2, 32)) }
    func rotated(_ word: UInt32, _ counts: UInt32...) -> UInt32 {
        counts.reduce(0) { $0 ^ (word >> $1 | word << (32 - $1)) }
    }
    func bytes(_ number: some FixedWidthInteger) -> [UInt8] { withUnsafeBytes(of: number.bigEndian, Array.init) }

    let primes = (2...311).filter { number in !(2..<number).contains(where: number.isMultiple) }.map(Double.init)
    var hash = primes.prefix(8).map { fraction(sqrt($0)) }
    let zeros = [UInt8](repeating: 0, count: (119 - message.count % 64) % 64)
    let padded = message + [128] + zeros + bytes(UInt64(message.count * 8))
    for block in stride(from: 0, to: padded.count, by: 64) {
        var words = stride(from: block, to: block + 64, by: 4).map { start in
            padded[start..<start + 4].reduce(UInt32(0)) { $0 << 8 | UInt32($1) }
        }
        for index in 16..<64 {
            let early = rotated(words[index - 15], 7, 18) ^ (words[index - 15] >> 3)
            let late = rotated(words[index - 2], 17, 19) ^ (words[index - 2] >> 10)
            words.append(words[index - 16] &+ early &+ words[index - 7] &+ late)
        }
        var state = hash
        for (word, prime) in zip(words, primes) {
            let choice = (state[4] & state[5]) ^ (~state[4] & state[6])
            let majority = (state[0] & (state[1] | state[2])) | (state[1] & state[2])
            let sum = state.removeLast() &+ rotated(state[4], 6, 11, 25) &+ choice &+ fraction(cbrt(prime)) &+ word
            state.insert(sum &+ rotated(state[0], 2, 13, 22) &+ majority, at: 0)
            state[4] &+= sum
        }
        hash = zip(hash, state).map(&+)
    }
    return hash.flatMap { bytes($0) }
}
