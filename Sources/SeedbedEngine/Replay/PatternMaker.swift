#if HAS_ENGINE
/// Makes the pattern for a recorded request: for all that differ from it only in fresh values, or for it alone.
struct PatternMaker {
    enum Reach {
        /// Every fresh value is a wildcard.
        case kind
        /// Only secrets are wildcards.
        case request
    }

    let fresh: FreshValues
    let reach: Reach
    /// Whether JSON with no wildcard is matched by its checksum, which needs far less memory than its tree.
    var prefersChecksums = false

    /// The pattern for a URL, without its credentials and its fragment.
    func url(_ url: String) -> String {
        let (base, query) = url.cut(at: "#").before.cut(at: "?")
        var segments = base.pieces("/")
        let pathStart = segments.count > 2 && !segments[0].isEmpty ? 3 : 0
        if pathStart > 0 { segments[2] = segments[2].pieces("@").last ?? "" }
        let origin = segments[..<pathStart].map(URLPattern.literal)
        let path = (origin + segments[pathStart...].map(segment)).joined(separator: "/")
        return path + (query.map { "?" + $0.pieces("&").map(item).joined(separator: "&") } ?? "")
    }

    func condition(_ value: String, named name: String, at kind: String) -> ValueCondition {
        guard let glob = glob(fresh.pieces(of: value, named: name, at: kind), escape: ValueCondition.escaped) else {
            return .equal(value)
        }
        return glob == "*" ? .any : .glob(glob)
    }

    /// Keys are sorted, as `JSONEncoder` orders them anew in every run.
    ///
    /// - Parameter isWhole: Becomes `false` if the condition says nothing of some of the value's keys.
    func condition(_ value: JSON, named name: String = "", isWhole: inout Bool) -> JSON {
        let kind = name.isEmpty ? "JSON value" : "JSON key"
        switch value {
        case .string(let text):
            return condition(text, named: name, at: kind).json
        case .number(let text):
            let piece = fresh.whole(text, named: name, at: kind)
            return glob(piece.map { [$0] }, escape: { $0 }) == nil ? value : .any
        case _ where reach == .kind && fresh.isIgnored(name, at: kind):
            isWhole = isWhole && value.members == nil && value.elements == nil
            return .any
        case .array(let elements):
            return .array(elements.map { condition($0, named: name, isWhole: &isWhole) })
        case .object(let members):
            // A key cannot be a wildcard, nor one of the words that spell those.
            let usable = members.filter { member in
                !["$any", "$absent", "$glob", "$regex"].contains(member.key)
                    && (member.key.utf8.count < 8
                        || condition(member.key, named: "", at: "a JSON key") == .equal(member.key))
            }
            isWhole = isWhole && usable.count == members.count
            let last = Dictionary(usable.map { ($0.key, $0.value) }) { _, last in last }.sorted { $0.key < $1.key }
            return .object(last.map { JSON.Member($0, condition($1, named: $0, isWhole: &isWhole)) })
        default:
            return value
        }
    }

    /// In a path an escaped delimiter differs from a bare one, so the text stays as it was sent.
    private func segment(_ text: String) -> String {
        let whole = text.utf8.contains(ASCII.percent) ? fresh.whole(decoded(text), named: "", at: "URL path") : nil
        let pieces = whole.map { [$0] } ?? fresh.pieces(of: text, named: "", at: "URL path")
        return urlGlob(pieces, escape: URLPattern.literal) ?? URLPattern.literal(text)
    }

    private func item(_ text: String) -> String {
        let (name, value) = text.cut(at: "=")
        // A name cannot be a wildcard, so an item that is only a fresh value admits any.
        if value == nil || Placeholder.occurs(in: name),
            glob(fresh.pieces(of: decoded(name), named: "", at: "query item"), escape: { $0 }) != nil
        {
            return "*"
        }
        guard let field = FormField.parse(text).first,
            let glob = urlGlob(
                fresh.pieces(of: field.value, named: field.name, at: "query item"), escape: { percentEncoded($0) })
        else { return URLPattern.literal(text) }
        return URLPattern.literal(name) + "=" + glob
    }

    private func decoded(_ text: String) -> String { String(lossy: percentDecoded(text)) }

    private func urlGlob(_ pieces: [FreshValues.Piece]?, escape: (String) -> String) -> String? {
        // Two asterisks alone would stand for any number of segments.
        glob(pieces, escape: escape).map { $0 == "**" ? "*" : $0.replacingOccurrences(of: " ", with: "%20") }
    }

    /// `nil` if nothing in it is a wildcard.
    private func glob(_ pieces: [FreshValues.Piece]?, escape: (String) -> String) -> String? {
        var hasWildcard = false
        let text = pieces?.map { piece -> String in
            switch piece {
            case .fixed(let text): return escape(text)
            case .fresh(_, let recorded?, _) where reach == .request: return escape(recorded)
            case .fresh(let glob, _, _):
                hasWildcard = true
                return glob
            case .ending(let ending):
                hasWildcard = true
                return reach == .request ? "*" + escape(ending) : "*"
            }
        }
        return hasWildcard ? text?.joined() : nil
    }
}

extension PatternMaker {
    /// Longer text is known by its checksum.
    private static let longestText = 32 << 10

    /// The conditions that recognize a request's body.
    func conditions(forBodyOf parsed: ParsedRequest) -> RequestPattern.Conditions {
        var conditions = RequestPattern.Conditions()
        let request = parsed.request
        let parts = FormField.parts(of: request) ?? []
        if request.body.isEmpty || parsed.bodyProblem != nil {
            return conditions
        } else if let json = parsed.json {
            var isWhole = true
            let wanted = condition(json, isWhole: &isWhole)
            if prefersChecksums && isWhole && wanted.isLiteral {
                conditions.set(wholeBody(checksum: json.checksum))
            } else {
                conditions.set(JSONCondition(json: wanted))
            }
            if isWhole, json.members != nil || json.keyCount > 0 {
                conditions.set(FieldCountCondition(fields: json.keyCount))
            }
            if let operation = parsed.graphQLOperation, !Placeholder.occurs(in: operation) {
                conditions.set(GraphQLCondition(operation: operation))
            }
        } else if !parts.isEmpty || MediaType.essence(request.header("Content-Type")) == MediaType.form {
            let sent = parts.isEmpty ? parsed.form : zip(parsed.form, parts).filter { !$1.isFile }.map(\.0)
            let fields = sent.sorted { ($0.name, $0.value) < ($1.name, $1.value) }
                .map { RequestPattern.Field($0.name, condition($0.value, named: $0.name, at: "form field")) }
            conditions.set(FormCondition(fields: fields))
            // Only the text shows the order of a repeated field's values.
            if reach == .request, parts.isEmpty, Set(sent.map(\.name)).count < sent.count,
                let text = readable(request.body), !Placeholder.occurs(in: text)
            {
                conditions.set(TextCondition(text: text))
            }
            let uploads = parts.filter(\.isFile).map { upload($0, content: request.body[$0.content]) }
            if !uploads.isEmpty { conditions.set(UploadCondition(uploads: uploads)) }
            conditions.set(FieldCountCondition(fields: parsed.form.count))
        } else if let text = readable(request.body) {
            // A multipart body has a boundary of its own in each run.
            let boundary = MediaType.parameter("boundary", in: request.header("Content-Type") ?? "")
            let marked = boundary.map { text.replacingOccurrences(of: $0, with: Placeholder.hexMarker) } ?? text
            let wanted = condition(marked, named: "", at: "text")
            if let glob = wanted.globPattern {
                conditions.set(TextLikeCondition(forms: [.glob(glob)]))
            } else if wanted != .any, text.utf8.count <= Self.longestText {
                conditions.set(TextCondition(text: text))
            } else if wanted != .any {
                conditions.set(wholeBody(checksum: request.body.checksum))
            }
        } else if let checksum = checksum(ofSent: request.body) {
            conditions.set(wholeBody(checksum: checksum))
        }
        return conditions
    }

    private func wholeBody(checksum: String) -> UploadCondition {
        UploadCondition(uploads: [UploadCondition.Upload(checksum: checksum)])
    }

    private func upload(_ part: FormPart, content: Data) -> UploadCondition.Upload {
        guard reach == .request || !fresh.isIgnored(part.name, at: "form field") else {
            return UploadCondition.Upload(field: part.name)
        }
        return UploadCondition.Upload(
            field: part.name, name: condition(part.fileName ?? "", named: "filename", at: "form field"),
            checksum: checksum(ofSent: content))
    }

    /// `nil` unless these are the bytes that were sent. A browser's export leaves files out, or spoils them as text.
    private func checksum(ofSent content: Data) -> String? {
        let isFromArchive = fresh.exchange?.isFromArchive == true
        guard let text = String(exactly: content) else { return content.checksum }
        let isSpoilt = isFromArchive && (text.isEmpty || text.hasBytes("\u{FFFD}") || text.hasBytes("\0"))
        return isSpoilt || Placeholder.occurs(in: text) && readable(content) != nil ? nil : content.checksum
    }

    private func readable(_ body: Data) -> String? {
        guard let text = body.plainText else { return nil }
        return text.hasBytes("\u{FFFD}") ? nil : text
    }
}
#endif
