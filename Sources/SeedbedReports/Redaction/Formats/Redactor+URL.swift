import SeedbedEngine

extension Redactor {
    /// An absolute or a relative URL. Its host stays as it is, and its `user:password` is left out.
    func redacted(url: String) -> String {
        guard !isPlain(url: url) else { return url }
        let (rest, fragment) = url.cut(at: "#")
        let (base, query) = rest.cut(at: "?")
        var segments = base.pieces("/")
        let pathStart = segments.count > 2 && segments[1].isEmpty ? 3 : 0
        if pathStart > 0, case let parts = segments[2].pieces("@"), parts.count > 1 {
            let secret = Self.secret(inCredentials: parts.dropLast().joined(separator: "@"))
            _ = hide(
                String(lossy: percentDecoded(secret)), in: NamedField(unnamed: .credential), kind: "URL credentials")
            segments[2] = parts[parts.count - 1]
        }
        let path = redacted(path: Array(segments[pathStart...]), isWebhook: base.hasBytes("hooks"))
        // A fragment may be a form, as in OAuth's implicit flow, or a single-page app's own URL.
        let newFragment = fragment.map { fragment in
            let isURL = fragment.hasPrefix("/") || !fragment.hasBytes("=")
            return (isURL ? nested { redacted(url: fragment) } : nil) ?? redacted(form: fragment, kind: "query item")
        }
        return (Array(segments[..<pathStart]) + path).joined(separator: "/")
            + (query.map { "?" + redacted(form: $0, kind: "query item") } ?? "") + (newFragment.map { "#" + $0 } ?? "")
    }

    /// Whether a URL has only short words after its host, none of which names a secret or is one. Most do, and
    /// need not be taken apart.
    private func isPlain(url: String) -> Bool {
        var text = url
        return text.withUTF8 { bytes in
            guard let colon = bytes.firstIndex(where: { !$0.isLetter }), bytes[colon...].starts(with: "://".utf8) else {
                return false
            }
            let host = bytes[(colon + 3)...].prefix { $0.isNameCharacter || $0.isOne(of: ".:") }
            guard bytes.dropFirst(host.endIndex).first == ASCII.slash else { return false }
            let target = bytes[(host.endIndex + 1)...]
            var (rest, isInQuery) = (target, false)
            while !rest.isEmpty {
                let word = rest.prefix { $0.isNameCharacter || $0 == ASCII.period }
                guard word.count < DoubtfulValues.shortest else { return false }
                guard let mark = rest.dropFirst(word.count).first else { break }
                guard mark.isOne(of: isInQuery ? "=&" : "/?") else { return false }
                if mark.isOne(of: "/="), policy.field(String(lossy: word)).sensitivity > .none { return false }
                isInQuery = isInQuery || mark == ASCII.questionMark
                rest = rest.dropFirst(word.count + 1)
            }
            return pass == .finding || known.replacements(in: Array(target), isRequest: isRequest).isEmpty
        }
    }

    func redacted(form: String, kind: String, separator: Unicode.Scalar = "&") -> String {
        form.pieces(separator).map { item in
            guard case (let name, let value?) = item.cut(at: "=") else {
                return redacted(escaped: item, in: .unnamed, kind: kind)
            }
            // In markup the separator is "&amp;".
            let bare = String(lossy: percentDecoded(name.hasPrefix("amp;") ? String(name.dropFirst(4)) : name))
            return name + "=" + redacted(escaped: value, in: policy.field(bare), kind: kind, plusIsSpace: true)
        }.joined(separator: String(separator))
    }

    private func redacted(path: [String], isWebhook: Bool) -> [String] {
        let segments = path.indices.map { index in
            let (segment, parameters) = path[index].cut(at: ";")
            let field = NamedField.segment(index, of: path, isWebhook: isWebhook) { policy.field($0) }
            return redacted(escaped: segment, in: field, kind: field.name.isEmpty ? "URL path" : "URL path after")
                + (parameters.map { ";" + redacted(form: $0, kind: "path parameter", separator: ";") } ?? "")
        }
        // A secret with a slash of its own spans segments.
        guard pass == .spreading, !path.isEmpty else { return segments }
        return spread(over: segments.joined(separator: "/"), in: .unnamed, kind: "URL path").pieces("/")
    }

    private func redacted(escaped text: String, in field: NamedField, kind: String, plusIsSpace: Bool = false) -> String
    {
        guard pass == .finding else {
            return field.sensitivity == .kept ? text : spread(over: text, in: field, kind: kind)
        }
        let literal = text.hasBytes("%") ? String(lossy: percentDecoded(text)) : text
        // Base64 is often sent with its plus signs unescaped.
        let isSpaced = plusIsSpace && text.utf8.contains(ASCII.plus) && ValueShape(literal) != .generated
        let old = isSpaced ? String(lossy: percentDecoded(text, plusIsSpace: true)) : literal
        let new = redacted(old, in: field, kind: kind)
        return new == old ? text : percentEncoded(new)
    }
}
