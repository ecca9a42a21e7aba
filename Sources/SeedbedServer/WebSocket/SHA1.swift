import SeedbedEngine

/// The SHA-1 digest of FIPS 180-4, which the WebSocket handshake prescribes. Foundation has none.
func sha1(_ message: Data) -> Data {
    var padded = Array(message) + [0b1000_0000]
    while padded.count % 64 != 56 { padded.append(0) }
    padded += UInt64(message.count * 8).bigEndianBytes

    var digest: [UInt32] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476, 0xC3D2_E1F0]
    for block in stride(from: 0, to: padded.count, by: 64) {
        var words = (0..<16).map { UInt32(bigEndianBytes: padded[(block + 4 * $0)...].prefix(4)) }
        for index in 16..<80 {
            words.append((words[index - 3] ^ words[index - 8] ^ words[index - 14] ^ words[index - 16]).rotated(by: 1))
        }
        var state = digest
        for (round, word) in words.enumerated() {
            let next = state[0].rotated(by: 5) &+ mix(state[1], state[2], state[3], round: round) &+ state[4] &+ word
            state = [next, state[0], state[1].rotated(by: 30), state[2], state[3]]
        }
        digest = zip(digest, state).map(&+)
    }
    return Data(digest.flatMap(\.bigEndianBytes))
}

/// A round's function, plus its constant.
private func mix(_ x: UInt32, _ y: UInt32, _ z: UInt32, round: Int) -> UInt32 {
    switch round / 20 {
    case 0: ((x & y) | (~x & z)) &+ 0x5A82_7999
    case 1: (x ^ y ^ z) &+ 0x6ED9_EBA1
    case 2: ((x & y) | (z & (x | y))) &+ 0x8F1B_BCDC
    default: (x ^ y ^ z) &+ 0xCA62_C1D6
    }
}

extension UInt32 {
    fileprivate func rotated(by count: UInt32) -> UInt32 { self << count | self >> (32 - count) }
}

extension FixedWidthInteger where Self: UnsignedInteger {
    init(bigEndianBytes bytes: some Sequence<UInt8>) { self = bytes.reduce(0) { $0 << 8 | Self($1) } }

    var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian, Array.init) }
}
