#if HAS_ENGINE
import Foundation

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

    /// The escaping in a body of this media type.
    init(for contentType: String?) {
        let type = MediaType.essence(contentType)
        if MediaType.isJSON(type) {
            self = .jsonValue
        } else if type == "text/html" || type.hasSuffix("/xml") || type.hasSuffix("+xml") {
            self = .markup
        } else {
            self = type == MediaType.form ? .urlComponent : .none
        }
    }

    private static let entities: [Unicode.Scalar: String] = [
        "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;",
    ]

    /// Every printable ASCII character but letters, digits, the space and those that end a cookie's value.
    private static let cookieMarks = "!#$%&'()*+-./:<=>?@[]^_`{|}~"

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
        case .header: percentEncoded(text, keeping: Self.cookieMarks + " \",;\\")
        }
    }
}
#endif
