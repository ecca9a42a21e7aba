import SeedbedEngine

extension Redactor {
    /// HTML, XML or a property list. It need not be well formed, so no parser of those could take it.
    func redacted(markup text: String, isHTML: Bool) -> String {
        var walker = MarkupWalker(redactor: self, bytes: Array(text.utf8), isHTML: isHTML)
        walker.walk()
        return walker.splice.applied(to: text)
    }
}

private struct MarkupWalker {
    /// Attributes and elements that give a name to the value beside them.
    private static let namers = wordSet("name key id property itemprop type")
    /// Attributes and elements that hold such a value.
    private static let holders = wordSet("value content string integer data dict array")
    /// The elements of HTML that have no closing tag.
    private static let voids = wordSet("input meta link img br hr source area base col embed track wbr")

    let redactor: Redactor
    let bytes: [UInt8]
    let isHTML: Bool
    var splice = Splice()
    var index = 0
    var open: [(tag: String, field: NamedField)] = []
    /// What the last `<key>` or `<name>` said, for the element after it.
    var given: NamedField?
    /// The text of a `<value>` that is first in its parent, while its `<name>` may still come.
    var unnamedValue: Range<Int>?
    var isFirstChild = false

    mutating func walk() {
        while index < bytes.count {
            if bytes.has("<![CDATA[", at: index) {
                text(from: index + 9, until: "]]>")
                index += 3
            } else if bytes.has("<!--", at: index) {
                text(from: index + 4, until: "-->")
            } else if bytes.has("</", at: index) {
                index += 2
                let tag = tagName()
                isFirstChild = false
                if !tag.equalsIgnoringCase("value") { unnamedValue = nil }
                if let depth = open.suffix(20).lastIndex(where: { $0.tag == tag }) { open.removeSubrange(depth...) }
                if bytes.has(">", at: index) { index += 1 }
            } else if bytes[index] == ASCII.lessThan && bytes[padded: index + 1].isLetter {
                index += 1
                element()
            } else {
                text(from: index + (bytes[index] == ASCII.lessThan ? 1 : 0), until: "<")
            }
        }
    }

    /// The name at the index, without its namespace.
    private mutating func tagName() -> String {
        let start = index
        index = bytes.end(from: start) { !$0.isSpace && !$0.isOne(of: "<>/=") }
        return String(lossy: bytes[start..<index]).pieces(":").last ?? ""
    }

    private mutating func element() {
        let tag = tagName()
        let lowered = tag.lowercased()
        let attributes = attributes()
        let fields: [NamedField] = attributes.filter { Self.namers.contains($0.name.lowercased()) }
            .map { redactor.policy.field(String(lossy: bytes[$0.value])) }
        let named = fields.filter { $0.sensitivity != .none }.max { $0.sensitivity < $1.sensitivity }
        // A button's value is its label.
        let isButton = attributes.contains {
            $0.name == "type" && ["submit", "button", "checkbox"].contains(String(lossy: bytes[$0.value]))
        }
        var field = isHTML && lowered == "code" ? .unnamed : redactor.policy.field(tag, in: open.last?.field)
        if let given, Self.holders.contains(lowered) { field = given }
        if isHTML, field.role == .unknown { field = field.with(.ordinary) }
        given = nil

        for (name, value) in attributes {
            let isHeld = Self.holders.contains(name.lowercased()) && !isButton
            let own = redactor.policy.field(name)
            let holder = named ?? (field.sensitivity > own.sensitivity ? field : own)
            // The other attributes of HTML hold classes and such, which a build tool generates.
            let other = isHTML && own.role == .unknown ? own.with(.ordinary) : own
            let role = fields.first { $0.role == .identifier }?.role ?? holder.role
            judge(value, in: isHeld ? holder.with(role) : other, kind: "attribute")
        }
        // In HTML, the text of an element with such a name is most often a label.
        if let named {
            field =
                isHTML && !["textarea", "param", "string"].contains(lowered) ? named.limited(to: .ifGenerated) : named
        }
        let isEmpty = bytes[padded: index - 1] == ASCII.slash || isHTML && Self.voids.contains(lowered)
        if bytes.has(">", at: index) { index += 1 }
        guard !isEmpty else { return }
        open.append((tag, field))
        isFirstChild = isFirstChild || lowered != "value"
        guard isHTML, lowered == "script" || lowered == "style" else { return }
        let code = index..<bytes.offset(of: "</" + tag, from: index)
        splice.edit(code, of: bytes) { [redactor] in redactor.redacted(code: $0) }
        index = code.upperBound
    }

    /// Reads up to the end of the tag.
    private mutating func attributes() -> [(name: String, value: Range<Int>)] {
        var attributes: [(String, Range<Int>)] = []
        while true {
            index = bytes.end(from: index) { $0.isSpace || $0 == ASCII.slash || $0 == ASCII.equals }
            guard index < bytes.count, bytes[index] != ASCII.greaterThan, bytes[index] != ASCII.lessThan else { break }
            let name = tagName()
            index = bytes.end(from: index, while: \.isSpace)
            guard bytes.has("=", at: index) else { continue }
            let start = bytes.end(from: index + 1, while: \.isSpace)
            let quote = bytes[padded: start]
            if quote == ASCII.quote || quote == ASCII.apostrophe {
                let end = bytes.end(from: start + 1) { $0 != quote }
                attributes.append((name, start + 1..<end))
                index = min(end + 1, bytes.count)
            } else {
                index = bytes.end(from: start) { !$0.isSpace && $0 != ASCII.greaterThan }
                attributes.append((name, start..<index))
            }
        }
        return attributes
    }

    private mutating func text(from start: Int, until closing: String) {
        index = bytes.offset(of: closing, from: start)
        let range = bytes.trimming(start..<index)
        guard !range.isEmpty else { return }
        judge(range, in: open.last?.field ?? .unnamed, kind: "element")
        if isFirstChild, open.last?.tag.lowercased() == "value" { unnamedValue = range }
        if let tag = open.last?.tag.lowercased(), tag == "key" || tag == "name", range.count < 100 {
            let outer = open.dropLast().last?.field
            let named = redactor.policy.field(String(lossy: bytes[range]), in: outer)
            given = named
            if let unnamedValue { judge(unnamedValue, in: named, kind: "element") }
        }
    }

    private mutating func judge(_ range: Range<Int>, in field: NamedField, kind: String) {
        // The text of a property list's <key> is a name, whatever its dictionary is called.
        let isName = kind == "element" && open.last?.tag == "key" && open.dropLast().last?.tag == "dict"
        guard !isName else { return }
        splice.edit(range, of: bytes) { [redactor] text in
            // An attribute may hold JSON.
            guard text.hasBytes("&quot;") else { return redactor.redacted(text, in: field, kind: kind) }
            let plain = text.replacingOccurrences(of: "&quot;", with: "\"")
            let new = redactor.redacted(plain, in: field, kind: kind)
            return new == plain ? text : new.replacingOccurrences(of: "\"", with: "&quot;")
        }
    }
}
