#if HAS_ENGINE
/// How a request's value is spelled where a template puts it, so that it stays a value there.
enum Escaping {
    case none
    case jsonValue
    case jsonString
    case markup
    case urlComponent
    case url
    case cookie
    case header
    case headerParameter
    case quotedParameter
    case eventData
    case eventField

    /// The escaping in a body of this media type.
    init(for contentType: String?) {
        let type = MediaType.essence(contentType)
        // This takes in the many names for lines of JSON, such as `application/x-ndjson` and `application/jsonl`.
        if type.hasBytes("json") {
            self = .jsonValue
        } else if type == "text/html" || type.hasSuffix("/xml") || type.hasSuffix("+xml") {
            self = .markup
        } else {
            self = type == MediaType.form ? .urlComponent : .none
        }
    }

    /// The escaping between double quotes, where those start a string.
    var inQuotes: Escaping? {
        switch self {
        case .jsonValue: .jsonString
        case .header, .headerParameter: .quotedParameter
        default: nil
        }
    }

    private static let entities: [Unicode.Scalar: String] = [
        "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;",
    ]

    /// Every printable ASCII character but letters, digits, the space and those that end a cookie's value.
    private static let cookieMarks = "!#$%&'()*+-./:<=>?@[]^_`{|}~"
    private static let headerMarks = cookieMarks + " \",;\\"

    func text(of value: JSON) -> String {
        let text = value.string ?? value.compactText()
        return switch self {
        case .none: text
        case .jsonValue: value.compactText()
        case .jsonString: String(lossy: JSON.string(text).compactText().utf8.dropFirst().dropLast())
        case .markup: text.unicodeScalars.map { Self.entities[$0] ?? String($0) }.joined()
        case .urlComponent: percentEncoded(text)
        case .url: percentEncoded(text, keeping: "-._~:/?#[]@!$&'()*+,;=%")
        case .cookie: percentEncoded(text, keeping: Self.cookieMarks)
        case .header: percentEncoded(text, keeping: Self.headerMarks)
        case .headerParameter: percentEncoded(text, keeping: Self.cookieMarks.filter { $0 != "<" && $0 != ">" })
        case .quotedParameter: Self.jsonString.text(of: .string(percentEncoded(text, keeping: Self.headerMarks)))
        case .eventData: text.eventLines.joined(separator: "\ndata: ")
        case .eventField: text.eventLines.joined(separator: "%0A")
        }
    }
}

extension String {
    /// The lines of an event stream, which end in CR, LF or both.
    package var eventLines: [Substring] {
        split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
    }
}
#endif
