#if HAS_ENGINE
import Foundation

extension JSON {
    /// The first place where a body does not contain a condition.
    struct Mismatch {
        /// The keys and indices that lead there, innermost first.
        var steps: [JSON] = []
        let wanted: JSON
        let actual: JSON?
    }

    /// Compares this condition with a body. Objects may have further keys; arrays match in order and length.
    func firstMismatch(in actual: JSON?) -> Mismatch? {
        func check(_ wanted: JSON, _ actual: JSON?, at step: JSON) -> Mismatch? {
            var mismatch = wanted.firstMismatch(in: actual)
            mismatch?.steps.append(step)
            return mismatch
        }
        switch (self, actual) {
        case (.any, _?):
            return nil
        case (.object(let members), .object(let others)):
            let values = Dictionary(others.lazy.map { ($0.key, $0.value) }) { _, last in last }
            for member in members {
                if let mismatch = check(member.value, values[member.key], at: .string(member.key)) { return mismatch }
            }
            return nil
        case (.array(let elements), .array(let others)) where elements.count == others.count:
            for index in elements.indices {
                if let mismatch = check(elements[index], others[index], at: .integer(index)) { return mismatch }
            }
            return nil
        case (.number(let left), .number(let right))
        where left == right || Self.value(of: left) == Self.value(of: right):
            return nil
        default:
            return self == actual ? nil : Mismatch(wanted: self, actual: actual)
        }
    }

    /// A spelling that equal numbers share. A `Double` would confuse neighbouring 64-bit ids.
    private static func value(of number: String) -> String {
        let (mantissa, power) = number.lowercased().cut(at: "e")
        guard let exponent = Int32(power ?? "0") else { return number }
        let (whole, fraction) = mantissa.cut(at: ".")
        let digits = Array((whole + (fraction ?? "")).utf8.drop { $0 == 0x2D || $0 == 0x30 })
        guard let last = digits.lastIndex(where: { $0 != 0x30 }) else { return "0" }
        let scale = Int(exponent) - (fraction?.utf8.count ?? 0) + digits.count - 1 - last
        return "\(whole.hasPrefix("-") ? "-" : "")\(String(lossy: digits[...last]))e\(scale)"
    }
}
#endif
