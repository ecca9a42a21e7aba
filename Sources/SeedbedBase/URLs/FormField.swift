#if HAS_ENGINE
/// A decoded field of a query or a form.
package struct FormField: Sendable, Equatable {
    package let name: String
    package let value: String

    package init(name: String, value: String) {
        self.name = name
        self.value = value
    }

    /// The fields of `application/x-www-form-urlencoded` text.
    package static func parse(_ text: String) -> [FormField] {
        text.pieces("&").filter { !$0.isEmpty }.map { item in
            let (name, value) = item.cut(at: "=")
            return FormField(
                name: String(lossy: percentDecoded(name, plusIsSpace: true)),
                value: String(lossy: percentDecoded(value ?? "", plusIsSpace: true)))
        }
    }

    /// The fields of a URL-encoded or multipart body.
    package static func parse(_ body: Data, type: String?) -> [FormField] {
        guard let parts = parts(in: body, type: type) else { return parse(String(lossy: body)) }
        return parts.map { FormField(name: $0.name, value: String(lossy: body[$0.content])) }
    }

    /// The named parts of a `multipart/form-data` body (RFC 7578), or `nil` for another kind of body.
    package static func parts(in body: Data, type: String?) -> [FormPart]? {
        guard let type, MediaType.essence(type) == "multipart/form-data",
            let boundary = MediaType.parameter("boundary", in: type)
        else { return nil }
        var parts: [FormPart] = []
        var opening = body.range(ofBytes: "--\(boundary)".utf8, from: body.startIndex)
        while let start = opening?.upperBound,
            let closing = body.range(ofBytes: "\r\n--\(boundary)".utf8, from: start)
        {
            opening = closing
            guard let gap = body[..<closing.lowerBound].range(ofBytes: "\r\n\r\n".utf8, from: start) else { continue }
            let headers = String(lossy: body[start..<gap.lowerBound]).pieces("\n").map { $0.cut(at: ":") }
            func header(_ name: String) -> String? {
                headers.first { $0.before.equalsIgnoringCase(name) }?.after?.trimmed
            }
            guard let disposition = header("Content-Disposition"),
                let name = MediaType.parameter("name", in: disposition)
            else { continue }
            parts.append(
                FormPart(
                    name: name, fileName: MediaType.parameter("filename", in: disposition),
                    mediaType: header("Content-Type"), content: gap.upperBound..<closing.lowerBound))
        }
        return parts
    }
}
#endif
