#if HAS_ENGINE
/// Digits that have the length and the check digit of a payment card's number (ISO/IEC 7812).
package struct CardNumber {
    /// The first four digits and the lengths of Visa, Mastercard, American Express, Discover, UnionPay, JCB and Diners.
    private static let issuers: [(start: ClosedRange<Int>, length: Int)] = [
        (4000...4999, 16), (5100...5599, 16), (2221...2720, 16), (3400...3499, 15), (3700...3799, 15),
        (6011...6011, 16), (6440...6599, 16), (6200...6299, 16), (3528...3589, 16), (3000...3059, 14),
        (3600...3699, 14), (3800...3899, 14),
    ]

    package let digits: String

    /// The digits may stand in groups of three or more, with a space or a hyphen between them.
    package init?(_ text: String) {
        let bytes = text.utf8
        guard (13...23).contains(bytes.count), bytes.first != ASCII.zero,
            bytes.allSatisfy({ $0.isDigit || $0 == ASCII.space || $0 == ASCII.hyphen })
        else { return nil }
        let groups = Array(bytes).split(omittingEmptySubsequences: false) { !$0.isDigit }
        let all = Array(groups.joined())
        guard (13...19).contains(all.count), groups[0].count >= 4, groups.allSatisfy({ $0.count >= 3 }) else {
            return nil
        }
        // Luhn's check: from the end, every second digit counts as the digits of its double.
        var sum = 0
        for (position, byte) in all.reversed().enumerated() {
            let value = Int(byte - ASCII.zero) * (position.isMultiple(of: 2) ? 1 : 2)
            sum += value / 10 + value % 10
        }
        guard sum.isMultiple(of: 10) else { return nil }
        digits = String(lossy: all)
    }

    var hasKnownIssuer: Bool {
        let start = Int(digits.prefix(4)) ?? 0
        return Self.issuers.contains { $0.start.contains(start) && $0.length == digits.utf8.count }
    }
}
#endif
