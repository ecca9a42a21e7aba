import SeedbedEngine

/// One method on one path of a spec.
struct Endpoint: Sendable {
    let method: String
    let path: PathTemplate
    let id: String?
    /// "file:line".
    let source: String
    let node: Node
    let servers: [Server]
    let parameters: [Parameter]
    /// `nil` if the operation takes no body.
    let body: (content: [Media], isRequired: Bool)?
    let responses: [Response]

    var route: String { "\(method) \(path.text)" }
    var name: String { shortened(id ?? route) }

    /// The lowest 2xx, else `default`, else the first.
    var usualResponse: Response? {
        let successes = responses.filter { $0.key.hasPrefix("2") }
        return successes.min { $0.key < $1.key } ?? responses.first { $0.key == "default" }
            ?? responses.first { !$0.key.hasPrefix("1") }
    }

    /// The response that documents `status`: by its number, else by its range, else `default`.
    func response(for status: Int) -> Response? {
        [String(status), "\(status / 100)XX", "default"].lazy.compactMap { key in responses.first { $0.key == key } }
            .first
    }

    var statusList: String { alternatives(responses.map(\.key)) }
}

struct Response: Sendable {
    /// "200", "4XX" or "default".
    let key: String
    let headers: [Parameter]
    let content: [Media]

    var status: Int { Int(key) ?? Int(key.prefix(1)).map { $0 * 100 } ?? 200 }
}

/// A media type or a range of them, and what a body of it holds.
struct Media: Sendable {
    let type: String
    let schema: Schema?
    let examples: [Example]
    /// The fields of a form that state their own `style` or `explode`.
    let encodings: [String: Style]
    /// The fields of a form that may be empty whatever their schema, which only Swagger 2.0 can say.
    var mayBeEmpty: [String] = []
}

struct Example: Sendable {
    /// Empty under the key `example`.
    let name: String
    /// Its `value` or its `externalValue`.
    let node: Node
    /// The bytes of the file that `externalValue` names.
    var file: Data?

    var json: JSON { file.map { JSON(parsing: $0) ?? .string(String(lossy: $0)) } ?? node.json }
}

extension [Media] {
    /// The most specific entry for a `Content-Type`.
    func entry(for contentType: String) -> Media? {
        let essence = MediaType.essence(contentType)
        let kind = essence.cut(at: "/").before
        let suffix = essence.cut(at: "+").after ?? essence.cut(at: "/").after ?? ""
        return [essence, "\(kind)/*+\(suffix)", "\(kind)/*", "*/*"].lazy.compactMap { wanted in
            first { MediaType.essence($0.type) == wanted }
        }.first
    }

    var typeList: String { alternatives(map { shortened($0.type) }) }
}

struct Parameter: Sendable {
    enum Location: String {
        case path
        case query
        case header
        case cookie
    }

    let name: String
    let location: Location
    let isRequired: Bool
    let allowsEmpty: Bool
    let style: Style
    let schema: Schema?
    let example: Example?
    let node: Node
}

/// How a parameter's value is spelled.
struct Style: Sendable {
    enum Kind: String, CaseIterable {
        case simple
        case label
        case matrix
        case form
        case spaceDelimited
        case pipeDelimited
        case deepObject
        /// No style of OpenAPI's: the parameter has `content` that is JSON.
        case json
    }

    let kind: Kind
    let explodes: Bool
}
