#if HAS_ENGINE
import Foundation

/// A request being matched. It parses its path and body at most once, and only if a stub asks.
package final class ParsedRequest {
    /// The query items of a GraphQL `GET`, which a stub that names an operation need not list.
    static let graphQLItems: Set<String> = ["query", "operationName", "variables", "extensions"]

    let request: StubRequest
    let url: NormalURL

    package init(_ request: StubRequest) {
        self.request = request
        url = NormalURL(request.url) ?? NormalURL("/" + request.url)!
    }

    private(set) lazy var segments: [String] = url.segments
    package private(set) lazy var json: JSON? = JSON(parsing: request.body)
    package private(set) lazy var form: [FormField] = FormField.parse(bodyOf: request)

    /// The operation's name: the stated one, else that of the document's first operation.
    package private(set) lazy var graphQLOperation: String? = {
        func field(_ name: String) -> String? { json?[name]?.string ?? request.query(name) }
        if let name = field("operationName"), !name.isEmpty { return name }
        let isDocument = MediaType.essence(request.header("Content-Type")) == "application/graphql"
        return (isDocument ? String(lossy: request.body) : field("query")).flatMap(Self.operationName)
    }()

    private static func operationName(in document: String) -> String? {
        var rest = Array(document.utf8)[...]
        var depth = 0
        var isNameNext = false
        while let byte = rest.first {
            let word = rest.prefix { $0.isAlphanumeric || $0 == 0x5F }
            rest = rest.dropFirst(max(word.count, 1))
            if !word.isEmpty {
                if isNameNext { return String(lossy: word) }
                isNameNext = depth == 0 && ["query", "mutation", "subscription"].contains(String(lossy: word))
            } else if byte == 0x23 {
                rest = rest.drop { $0 != 0x0A }
            } else if !byte.isSpace {
                if isNameNext { return nil }
                depth += byte == 0x7B ? 1 : byte == 0x7D ? -1 : 0
            }
        }
        return nil
    }
}
#endif
