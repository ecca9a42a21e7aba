#if HAS_ENGINE
import Foundation

/// A decoded field of a query or a form.
package struct FormField: Sendable, Equatable {
    package let name: String
    package let value: String

    /// The fields of `application/x-www-form-urlencoded` text.
    package static func parse(_ text: String) -> [FormField] {
        text.pieces("&").filter { !$0.isEmpty }.map { item in
            let (name, value) = item.cut(at: "=")
            return FormField(
                name: String(lossy: percentDecoded(name, plusIsSpace: true)),
                value: String(lossy: percentDecoded(value ?? "", plusIsSpace: true)))
        }
    }

    package static func parse(bodyOf request: StubRequest) -> [FormField] {
        guard let parts = parts(of: request) else { return parse(String(lossy: request.body)) }
        return parts.map { FormField(name: $0.name, value: String(lossy: request.body[$0.content])) }
    }

    /// The named parts of a `multipart/form-data` body (RFC 7578), or `nil` for another kind of body.
    package static func parts(of request: StubRequest) -> [(name: String, isFile: Bool, content: Range<Int>)]? {
        guard let type = request.header("Content-Type"), MediaType.essence(type) == "multipart/form-data",
            let boundary = MediaType.parameter("boundary", in: type)
        else { return nil }
        let body = request.body
        var parts: [(name: String, isFile: Bool, content: Range<Int>)] = []
        var opening = body.range(of: Data("--\(boundary)".utf8))
        while let start = opening?.upperBound,
            let closing = body.range(of: Data("\r\n--\(boundary)".utf8), in: start..<body.endIndex)
        {
            opening = closing
            guard let gap = body.range(of: Data("\r\n\r\n".utf8), in: start..<closing.lowerBound),
                let disposition = String(lossy: body[start..<gap.lowerBound]).pieces("\n")
                    .first(where: { $0.lowercased().hasPrefix("content-disposition:") }),
                let name = MediaType.parameter("name", in: disposition)
            else { continue }
            parts.append(
                (name, MediaType.parameter("filename", in: disposition) != nil, gap.upperBound..<closing.lowerBound))
        }
        return parts
    }
}
#endif
