#if HAS_ENGINE
/// Fields to sort by, as in `-likes,title`. Items that tie are in the order of their making.
struct ItemOrder {
    struct Key {
        let field: String
        let isDescending: Bool
        /// Whether the field holds ids, whose digits count as a number.
        let isID: Bool
    }

    enum Value: Comparable {
        case missing
        /// The integer tells apart what a `Double` cannot.
        case number(Double, Int)
        case text(String)

        init(_ value: JSON, isID: Bool) {
            switch value {
            case .number(let text):
                let number = Double(text) ?? 0
                self = .number(number, Int(text) ?? Int(exactly: number) ?? 0)
            case .string(let text) where isID:
                self = Int(text).map { .number(Double($0), $0) } ?? .text(IDSeries.sortable(text))
            default: self = value.scalarText.map(Value.text) ?? .missing
            }
        }
    }

    /// Where an item stands, which a cursor keeps after the item has gone.
    typealias Position = (values: [Value], serial: Int)

    let text: String
    let keys: [Key]
    /// Whether an item without the field counts as the greatest, and not as the least.
    var putsMissingLast = false

    init(_ text: String, idFields: Set<String> = []) {
        self.text = text
        keys = text.pieces(",").map(\.trimmed).filter { !$0.isEmpty }.map { word in
            let field = word.hasPrefix("-") || word.hasPrefix("+") ? String(word.dropFirst()) : word
            let isID = idFields.contains(field) || field.hasSuffix(".id") || field.hasSuffix("._id")
            return Key(field: field, isDescending: word.hasPrefix("-"), isID: isID)
        }
    }

    /// The place of an item that has these values in the keys' fields.
    func position(_ values: [JSON], serial: Int) -> Position {
        (zip(values, keys).map { Value($0, isID: $1.isID) }, serial)
    }

    func precedes(_ left: Position, _ right: Position) -> Bool {
        for (key, (left, right)) in zip(keys, zip(left.values, right.values)) where left != right {
            let isLess = putsMissingLast && (left == .missing || right == .missing) ? right == .missing : left < right
            return isLess != key.isDescending
        }
        return left.serial < right.serial
    }
}
#endif
