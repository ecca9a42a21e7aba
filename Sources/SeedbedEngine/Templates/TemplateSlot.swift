#if HAS_ENGINE
/// What stands between `{{` and `}}` in a template: a field, and then options as `name=value`.
struct TemplateSlot {
    let field: TemplateField
    /// What stands for a value that the request lacks.
    let fallback: String?
    /// With `text` a value never has a JSON type or quotes of its own. With `raw` it is not escaped either.
    let form: String?

    init(_ text: String) throws {
        var parts = [(name: "", value: "")]
        for word in text.trimmed.pieces(" ") {
            if case (let name, let value?) = word.cut(at: "="), name.utf8.allSatisfy(\.isLetter) {
                parts.append((name, value))
            } else {
                parts[parts.count - 1].value += " " + word
            }
        }
        var options: [String: String] = [:]
        for (name, value) in parts.dropFirst() {
            let bytes = Array(value.trimmed.utf8)
            let isQuoted = bytes.count > 1 && bytes[0].isOne(of: "'\"") && bytes[0] == bytes.last
            options[name] = String(lossy: isQuoted ? bytes.dropFirst().dropLast() : bytes[...])
        }
        field =
            try parts[0].value.trimmed == "now" ? .now(TemplateDate(&options)) : TemplateField(parts[0].value.trimmed)
        (fallback, form) = (options.removeValue(forKey: "default"), options.removeValue(forKey: "as"))
        guard options.isEmpty, [nil, "text", "raw"].contains(form) else {
            throw SeedbedError.invalid(
                "{{\(shortened(text))}} has an unknown option; there are default, as=text and as=raw, and for now "
                    + "also offset, offsetZone, format and timezone")
        }
    }
}
#endif
