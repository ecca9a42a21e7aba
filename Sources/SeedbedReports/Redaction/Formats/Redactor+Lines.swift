import SeedbedEngine

extension Redactor {
    /// Text in which a line may be a name and its value: YAML, settings, headers, an event stream or lines of JSON.
    func redacted(lines text: String, isYAML: Bool) -> String {
        var walker = LineWalker(redactor: self, bytes: Array(text.utf8), isYAML: isYAML)
        walker.walk()
        return walker.splice.applied(to: text)
    }
}

private struct LineWalker {
    /// A name whose value is the more deeply indented lines below it.
    struct Parent {
        let indent: Int
        let field: NamedField
        /// Whether those lines are text, as after `|` or `>`.
        let isBlock: Bool
    }

    let redactor: Redactor
    let bytes: [UInt8]
    let isYAML: Bool
    var splice = Splice()
    var parents: [Parent] = []
    /// What the last `name:` or `event:` said, for the `value:` or `data:` after it.
    var given: NamedField?
    /// The `value:` of the current list item, while its `name:` may still come.
    var unnamedValue: Range<Int>?
    /// The field of a multipart body's part, and whether its headers have ended.
    var part: (field: NamedField, hasBegun: Bool)?

    mutating func walk() {
        var start = 0
        while start < bytes.count {
            var end = start
            while !bytes[padded: end].endsLine { end = bytes.blockString(at: end).map { $0.upperBound + 3 } ?? end + 1 }
            let content = bytes.trimming(start..<end)
            if content.isEmpty {
                part?.hasBegun = true
            } else if let field = part?.field, part?.hasBegun == true {
                part = nil
                judge(content, in: field)
            } else {
                line(content, indent: content.lowerBound - start)
            }
            start = end + (bytes.has("\r\n", at: end) ? 2 : 1)
        }
    }

    private mutating func line(_ content: Range<Int>, indent: Int) {
        let isItem = content.count > 2 && bytes.has("- ", at: content.lowerBound)
        // A list's items may stand at the depth of its name.
        let depth = indent + (isItem ? 2 : 0)
        while let last = parents.last, last.indent >= depth { parents.removeLast() }
        let parent = parents.last?.field
        if let parent, parents.last?.isBlock == true, parent.sensitivity != .none { return judge(content, in: parent) }
        if isItem {
            given = nil
            unnamedValue = nil
        }
        let rest = isItem ? bytes.trimming(content.dropFirst(2)) : content
        guard let (name, value) = pair(in: rest) else {
            return isItem && parent != nil ? judge(rest, in: parent?.element ?? .unnamed) : unnamed(rest)
        }

        var field = redactor.policy.field(name, in: parent)
        if let given, name == "value" || name == "data" {
            field = given.sensitivity == .none ? field.with(given.role) : given
        }
        let text = String(lossy: bytes[value].prefix(100))
        note(name, text: text, at: value)
        let isBlock = ["|", "|-", "|+", ">", ">-", ">+"].contains(text)
        if value.isEmpty || isBlock { return parents.append(Parent(indent: depth, field: field, isBlock: isBlock)) }
        let isQuoted = bytes.quotedText(at: value.lowerBound) != nil
        let isSentence = !isYAML && !isQuoted && (text.pieces(" ").count > 2 || name.pieces(" ").count > 2)
        judge(value, in: isSentence ? field.limited(to: .ifGenerated) : field)
    }

    /// Remembers a line that names the value of another.
    private mutating func note(_ name: String, text: String, at value: Range<Int>) {
        switch name.lowercased() {
        case "name", "key", "event":
            let named = redactor.policy.field(text.trimmingCharacters(in: ["\"", "'"]))
            // A language model streams its words in events that are called "token".
            let saysNothing = named.sensitivity == .none && named.role == .unknown
            given = saysNothing ? nil : name == "event" ? named.limited(to: .ifGenerated) : named
            if let given, let unnamedValue { judge(unnamedValue, in: given) }
        case "value":
            unnamedValue = given == nil && !value.isEmpty && isYAML ? value : nil
        case "content-disposition":
            let named = redactor.policy.field(MediaType.parameter("name", in: text) ?? "")
            part = named.sensitivity > .none ? (named, false) : nil
        default: break
        }
    }

    /// `name: value`, or `NAME=value` unless the line goes on to further fields, as a form does.
    private func pair(in line: Range<Int>) -> (name: String, value: Range<Int>)? {
        if isYAML, let key = bytes.quotedText(at: line.lowerBound), bytes.has(": ", at: key.upperBound + 1),
            key.upperBound + 2 < line.upperBound
        {
            return (String(lossy: bytes[key]), bytes.trimming(key.upperBound + 2..<line.upperBound))
        }
        let mark = bytes[line].prefix(60).prefix { $0.isNameCharacter || $0 == ASCII.period || $0 == ASCII.space }
            .endIndex
        guard mark > line.lowerBound, mark < line.upperBound else { return nil }
        let name = String(lossy: bytes[line.lowerBound..<mark]).trimmed
        let value = bytes.trimming(mark + 1..<line.upperBound)
        if bytes[mark] == ASCII.colon {
            // In a line of headers or of an event, the space is optional. A lone `secrets:read` is one word.
            let isHeader =
                bytes[padded: line.lowerBound - 1].endsLine && line.count < bytes.count
                && !bytes.has("//", at: mark + 1)
            return bytes[padded: mark + 1].isSpace || isHeader || name == "data" ? (name, value) : nil
        }
        let isLast = !bytes[value].reversed().drop { $0 == ASCII.equals }.contains(ASCII.equals)
        let isSetting = !name.hasBytes(" ") || name.hasPrefix("export ")
        return bytes[mark] == ASCII.equals && isLast && isSetting && !value.isEmpty ? (name, value) : nil
    }

    /// The value is what stands between its quotes, or before its comment.
    private mutating func judge(_ range: Range<Int>, in field: NamedField) {
        let comment = range.dropLast().first { bytes[$0] == ASCII.space && bytes[$0 + 1] == ASCII.hash }
        let bare = bytes.trimming(range.lowerBound..<(isYAML ? comment ?? range.upperBound : range.upperBound))
        let value = bytes.quotedText(at: range.lowerBound)?.clamped(to: range) ?? bare
        let kind = field.name.isEmpty ? "text" : "text after"
        splice.edit(value, of: bytes) { [redactor] in redactor.redacted($0, in: field, kind: kind) }
        if value.upperBound + 1 < range.upperBound { unnamed(value.upperBound + 1..<range.upperBound) }
    }

    private mutating func unnamed(_ range: Range<Int>) {
        splice.edit(range, of: bytes) { [redactor] text in
            if let json = redactor.redacted(jsonIn: text, in: .unnamed) { return json }
            let markup =
                Redactor.holdsTags(text) ? redactor.nested { redactor.redacted(markup: text, isHTML: true) } : nil
            return markup ?? redactor.redacted(freeText: text)
        }
    }
}
