#if HAS_ENGINE
import Foundation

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
            if isSparing && isWhole && wanted.isLiteral {
                conditions[UploadCondition.self] = UploadCondition(uploads: [
                    UploadCondition.Upload(checksum: json.checksum)
                ])
            } else {
                conditions.json = wanted
            }
            if isWhole, json.members != nil || json.keyCount > 0 {
                conditions[FieldCountCondition.self] = FieldCountCondition(fields: json.keyCount)
            }
            conditions.graphQL = parsed.graphQLOperation.flatMap { Placeholder.occurs(in: $0) ? nil : $0 }
        } else if !parts.isEmpty || MediaType.essence(request.header("Content-Type")) == MediaType.form {
            let fields = zip(parsed.form, parts).filter { !$1.isFile }.map(\.0)
            conditions.form = (parts.isEmpty ? parsed.form : fields).sorted {
                ($0.name, $0.value) < ($1.name, $1.value)
            }.map {
                RequestPattern.Field($0.name, condition($0.value, named: $0.name, at: "form field"))
            }
            // Only the text shows the order of a repeated field's values.
            if reach == .request, parts.isEmpty, Set(parsed.form.map(\.name)).count < parsed.form.count {
                conditions.text = readable(request.body).flatMap { Placeholder.occurs(in: $0) ? nil : $0 }
            }
            let uploads = parts.filter(\.isFile).map { upload($0, content: request.body[$0.content]) }
            if !uploads.isEmpty { conditions[UploadCondition.self] = UploadCondition(uploads: uploads) }
            conditions[FieldCountCondition.self] = FieldCountCondition(fields: parsed.form.count)
        } else if let text = readable(request.body) {
            // A multipart body has a boundary of its own in each run.
            let boundary = MediaType.parameter("boundary", in: request.header("Content-Type") ?? "")
            let marked = boundary.map { text.replacingOccurrences(of: $0, with: Placeholder.hexMarker) } ?? text
            switch condition(marked, named: "", at: "text").kind {
            case .glob(let glob): conditions[TextLikeCondition.self] = TextLikeCondition(glob: glob)
            case .equal where text.utf8.count <= Self.longestText: conditions.text = text
            case .equal: conditions[UploadCondition.self] = wholeBody(request.body)
            default: break
            }
        } else if checksum(ofSent: request.body) != nil {
            conditions[UploadCondition.self] = wholeBody(request.body)
        }
        return conditions
    }

    private func wholeBody(_ body: Data) -> UploadCondition {
        UploadCondition(uploads: [UploadCondition.Upload(checksum: body.checksum)])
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
        return isSpoilt || Placeholder.occurs(in: text) ? nil : content.checksum
    }

    private func readable(_ body: Data) -> String? {
        guard body.allSatisfy({ $0 >= ASCII.space || $0.isSpace }), let text = String(exactly: body) else { return nil }
        return text.hasBytes("\u{FFFD}") ? nil : text
    }
}
#endif
