import SeedbedEngine

/// A schema's regular expression, which is written in JavaScript's dialect and run in Foundation's.
final class Pattern: Sendable {
    let text: String
    private let expression: RegularExpression

    init?(_ text: String) {
        guard let expression = RegularExpression(Self.translated(text)) else { return nil }
        self.text = text
        self.expression = expression
    }

    func matches(_ subject: String) throws -> Bool { try expression.occurs(in: subject, as: text) }

    /// In JavaScript `\d` and `\w` are ASCII, `$` is the very end, sets do not nest, and a stray brace is text.
    private static func translated(_ text: String) -> String {
        let sets: [Unicode.Scalar: String] = ["d": "[0-9]", "D": "[^0-9]", "w": "[A-Za-z0-9_]", "W": "[^A-Za-z0-9_]"]
        var rest = Array(text.replacingOccurrences(of: "[^]", with: #"[\s\S]"#).unicodeScalars)[...]
        var output = ""
        var isInSet = false
        while let character = rest.popFirst() {
            switch character {
            case "\\":
                guard let next = rest.popFirst() else { return text }
                output += sets[next] ?? (next == "u" && rest.first == "{" ? "\\x" : "\\\(next)")
                if isInSet && sets[next] != nil && rest.first == "-" { output += "\\" + String(rest.removeFirst()) }
                if "pPu".unicodeScalars.contains(next), rest.first == "{", let end = rest.firstIndex(of: "}") {
                    output.unicodeScalars += rest[...end]
                    rest = rest[(end + 1)...]
                }
            case "[" where !isInSet, "]" where isInSet:
                isInSet.toggle()
                output.unicodeScalars.append(character)
            case "{" where !isInSet:
                let count = rest.prefix { ("0"..."9").contains($0) || $0 == "," }
                guard count.first ?? "," != ",", rest.dropFirst(count.count).first == "}" else { fallthrough }
                output += "{" + String(String.UnicodeScalarView(count)) + "}"
                rest = rest.dropFirst(count.count + 1)
            case "[", "]", "{", "}", "&": output += "\\\(character)"
            case ":": output += isInSet ? "\\:" : ":"
            case "$": output += isInSet ? "\\$" : "\\z"
            default: output.unicodeScalars.append(character)
            }
        }
        return output.isEmpty ? "(?:)" : output
    }
}
