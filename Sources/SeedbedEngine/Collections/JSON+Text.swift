#if HAS_ENGINE
// A URL and a form have only text. These read it as the kind of value that a field has.
extension JSON {
    /// The number or Boolean that `text` spells if `specimen` is one, and else the text. It fails if it spells none.
    init?(_ text: String, like specimen: JSON) {
        switch specimen {
        case .number:
            let text = text.trimmed
            if let whole = Int(text) {
                self = .integer(whole)
            } else if text.utf8.allSatisfy({ $0.isDigit || $0.isOne(of: "+-.eE") }), let number = Double(text),
                number.isFinite
            {
                self = .number(JSON.isValid(Data(text.utf8)) ? text : String(number))
            } else {
                return nil
            }
        case .bool:
            switch text.trimmed.lowercased() {
            case "true", "1", "yes", "on": self = .bool(true)
            case "false", "0", "no", "off": self = .bool(false)
            default: return nil
            }
        default: self = .string(text)
        }
    }

    /// Whether the value, or an element of it, is what `text` spells.
    func isSpelled(_ text: String) -> Bool {
        switch self {
        case .array(let elements): return elements.contains { $0.isSpelled(text) }
        case .string(let own): return ItemTable.key(own) == ItemTable.key(text)
        case .bool: return JSON(text, like: self) == self
        case .number(let own):
            if let own = Int(own), let other = Int(text) { return own == other }
            return Double(own) == Double(text.trimmed)
        case .null, .object: return false
        }
    }

    /// An id as a number or as text, whichever `specimen` is, if it can be written so without loss.
    func asID(like specimen: JSON?) -> JSON {
        switch (self, specimen) {
        case (.number(let text), .string?): .string(text)
        case (.string(let text), .number?) where Int(text).map({ String($0) }) == text: .number(text)
        default: self
        }
    }
}
#endif
