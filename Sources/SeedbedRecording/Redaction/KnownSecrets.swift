import SeedbedCore

/// Values that were found under a secret name, to be found again anywhere, in one pass however many there are.
struct KnownSecrets {
    private var values: Set<Data> = []
    /// The lengths of the values that start with each eight bytes, longest first.
    private var lengths: [UInt64: [Int]] = [:]
    /// One flag for each hash of a start, which spares most positions the dictionary.
    private var filter = [Bool](repeating: false, count: 1 << 16)

    var isEmpty: Bool { values.isEmpty }

    /// Short values, plain words and numbers turn up everywhere by chance, so they are redacted only by name.
    ///
    /// - Parameter isDoubtful: Whether a short value must also have a digit to count.
    mutating func learn(_ value: String, isDoubtful: Bool) {
        let bytes = value.utf8
        guard bytes.count >= 8, bytes.contains(where: \.isLetter), !value.hasBytes(Exchange.redacted),
            bytes.count >= 16 || bytes.contains(where: { isDoubtful ? $0.isDigit : !$0.isLetter })
        else { return }
        let inJSON = String(lossy: JSON.string(value).compactText().utf8.dropFirst().dropLast())
        let spellings = [value, inJSON, inJSON.replacingOccurrences(of: "/", with: "\\/"), percentEncoded(value)]
        for spelling in spellings.map({ Data($0.utf8) }) where values.insert(spelling).inserted {
            let start = spelling.withUnsafeBytes { $0.loadUnaligned(as: UInt64.self) }
            filter[Self.slot(start)] = true
            lengths[start] = Set(lengths[start, default: []] + [spelling.count]).sorted(by: >)
        }
    }

    func replaced(in data: Data, with stand: Data) -> Data {
        guard !isEmpty else { return data }
        var splice = Splice(data)
        data.withUnsafeBytes { bytes in
            var index = 0
            while index + 8 <= bytes.count {
                let start = bytes.loadUnaligned(fromByteOffset: index, as: UInt64.self)
                guard filter[Self.slot(start)],
                    let length = lengths[start]?.first(where: {
                        index + $0 <= bytes.count && values.contains(Data(bytes[index..<index + $0]))
                    })
                else {
                    index += 1
                    continue
                }
                splice.replace(index..<index + length, with: stand)
                index += length
            }
        }
        return splice.result
    }

    private static func slot(_ start: UInt64) -> Int { Int(truncatingIfNeeded: (start &* 0x9E37_79B9_7F4A_7C15) >> 48) }
}
