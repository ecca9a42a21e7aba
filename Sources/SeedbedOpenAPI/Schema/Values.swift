import SeedbedEngine

/// A JSON number, compared exactly where it is a 64-bit integer.
struct Number: Comparable, CustomStringConvertible {
    let description: String
    let value: Double
    let integer: Int64?

    init?(_ text: String) {
        guard let value = Double(text), !value.isNaN else { return nil }
        description = text
        self.value = value
        integer = Int64(text) ?? (abs(value) <= 0x1p53 ? Int64(exactly: value) : nil)
    }

    var isWhole: Bool { integer != nil || value.rounded() == value }

    func isMultiple(of other: Number) -> Bool {
        if let integer, let divisor = other.integer { return integer.isMultiple(of: divisor) }
        // 19.99 / 0.01 misses 1999 by rounding alone.
        let quotient = value / other.value
        return quotient.isFinite && abs(quotient - quotient.rounded()) <= 4 * quotient.ulp
    }

    static func == (left: Number, right: Number) -> Bool { !(left < right) && !(right < left) }

    static func < (left: Number, right: Number) -> Bool {
        if let first = left.integer, let second = right.integer { first < second } else { left.value < right.value }
    }
}

extension JSON {
    var number: Number? { if case .number(let text) = self { Number(text) } else { nil } }

    var isNested: Bool { members != nil || elements != nil }

    /// Bytes that are the same for values that JSON Schema calls equal, whatever their key order and spelling.
    var identity: [UInt8] { Array(normalized.compactText().utf8) }

    func isSame(as other: JSON) -> Bool {
        if let text = string { return other.string?.utf8.elementsEqual(text.utf8) ?? false }
        return typeName == other.typeName && identity == other.identity
    }

    /// How many values it holds, with itself.
    var valueCount: Int { (innerValues ?? []).reduce(1) { $0 + $1.valueCount } }

    private var normalized: JSON {
        if let number { return .number(number.integer.map { String($0) } ?? String(number.value)) }
        if let elements { return .array(elements.map(\.normalized)) }
        guard let members else { return self }
        return .object(members.sorted { $0.key < $1.key }.map { Member($0.key, $0.value.normalized) })
    }
}

extension Schema.Types: CustomStringConvertible {
    private static let names: [(name: String, phrase: String, types: Self)] = [
        ("object", "an object", .object), ("array", "an array", .array), ("string", "a string", .string),
        ("number", "a number", .number), ("integer", "an integer", .integer), ("boolean", "a Boolean", .boolean),
        ("null", "null", .null),
    ]

    init?(name: String) {
        guard let known = Self.names.first(where: { $0.name == name }) else { return nil }
        self = known.types
    }

    init(of value: JSON) {
        switch value {
        case .null: self = .null
        case .bool: self = .boolean
        case .number: self = value.number?.isWhole == true ? .integer : .number
        case .string: self = .string
        case .array: self = .array
        case .object: self = .object
        }
    }

    /// "a string or null".
    var description: String {
        let present = Self.names.filter { contains($0.types) && ($0.types != .integer || !contains(.number)) }
        return isEmpty ? "nothing here" : present.map(\.phrase).joined(separator: " or ")
    }
}

/// "a, b or c", cut short after ten.
func alternatives(_ words: [String]) -> String {
    guard words.count <= 10 else { return words.prefix(10).joined(separator: ", ") + " or \(words.count - 10) more" }
    guard let last = words.last, words.count > 1 else { return words.first ?? "nothing" }
    return words.dropLast().joined(separator: ", ") + " or " + last
}
