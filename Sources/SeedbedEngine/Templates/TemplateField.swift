#if HAS_ENGINE
/// What stands between `{{` and `}}` in a template: a field, and then options as `name=value`.
struct TemplateSlot {
    let field: TemplateField
    /// What stands for a value that the request lacks.
    let fallback: String?
    /// With `text` a value never has a JSON type or quotes of its own. With `raw` it is not escaped either.
    let form: String?

    init(_ text: String) throws {
        var parts = [(name: "", value: "")]
        for word in text.trimmed.pieces(" ") {
            if case (let name, let value?) = word.cut(at: "="), name.utf8.allSatisfy(\.isLetter) {
                parts.append((name, value))
            } else {
                parts[parts.count - 1].value += " " + word
            }
        }
        var options: [String: String] = [:]
        for (name, value) in parts.dropFirst() {
            let bytes = Array(value.trimmed.utf8)
            let isQuoted = bytes.count > 1 && bytes[0].isOne(of: "'\"") && bytes[0] == bytes.last
            options[name] = String(lossy: isQuoted ? bytes.dropFirst().dropLast() : bytes[...])
        }
        field =
            try parts[0].value.trimmed == "now" ? .now(TemplateDate(&options)) : TemplateField(parts[0].value.trimmed)
        (fallback, form) = (options.removeValue(forKey: "default"), options.removeValue(forKey: "as"))
        guard options.isEmpty, [nil, "text", "raw"].contains(form) else {
            throw SeedbedError.invalid(
                "{{\(shortened(text))}} has an unknown option; there are default, as=text and as=raw, and for now "
                    + "also offset, offsetZone, format and timezone")
        }
    }
}

enum TemplateField: Hashable {
    case path(String)
    case query(String)
    case header(String)
    case form(String)
    /// The keys and indices that lead to a value of the body.
    case json([String])
    /// The whole URL, or its `path`, its `target` or the segment with a number.
    case url(String?)
    /// The URL's `path` or the segment with a number, without its percent escapes.
    case decodedURL(String)
    /// Two opening braces, which would otherwise start a placeholder.
    case braces
    case origin
    case method
    case body
    case uuid
    case now(TemplateDate)

    private static let sources = ["path", "query", "header", "form", "json"]
    private static let words: [String: TemplateField] = [
        "uuid": .uuid, "json": .json([]), "url": .url(nil), "origin": .origin, "method": .method, "body": .body,
        "braces": .braces,
    ]

    init(_ text: String) throws {
        let (source, rest) = text.cut(at: ".")
        switch (source, rest) {
        case (_, nil) where Self.words[source] != nil: self = Self.words[source] ?? .uuid
        case ("url", let part?) where part == "path" || part == "target" || UInt8(part) != nil: self = .url(part)
        case ("url", let part?)
        where part == "path.decoded" || part.hasSuffix(".decoded") && UInt8(part.dropLast(8)) != nil:
            self = .decodedURL(part.cut(at: ".").before)
        case ("path", let name?) where !name.isEmpty: self = .path(name)
        case ("query", let name?) where !name.isEmpty: self = .query(name)
        case ("header", let name?) where name.isToken: self = .header(name)
        case ("form", let name?) where !name.isEmpty: self = .form(name)
        case ("json", let path?) where !path.pieces(".").contains(""): self = .json(path.pieces("."))
        default:
            let guess = nearest(to: source, among: Self.sources + Self.words.keys.sorted() + ["now"])
            let name = guess == source || rest?.isEmpty != false ? "NAME" : shortened(rest ?? "")
            let fix = Self.sources.contains(guess) ? "\(guess).\(name)" : guess
            throw SeedbedError.invalid(
                "{{\(shortened(text))}} is no placeholder; did you mean {{\(fix)}}? There are path.NAME, query.NAME, "
                    + "header.NAME, form.NAME, json.KEY.KEY, origin, url, method, body, uuid and now")
        }
    }

    /// Whether a JSON string that is just this placeholder gives way to the value, with its type.
    var keepsType: Bool {
        switch self {
        case .json, .now: true
        default: false
        }
    }
}

/// The values of one request's placeholders. Each `{{uuid}}` of a response is the same, and so is each `{{now}}`.
final class TemplateValues {
    private let parsed: ParsedRequest
    private lazy var uuid = UUID().uuidString.lowercased()
    private lazy var now = parsed.request.fixedNow ?? Date()
    private var dates: [TemplateDate: JSON] = [:]

    init(_ request: StubRequest) { parsed = ParsedRequest(request) }

    func value(of placeholder: TemplateField) throws -> JSON {
        let request = parsed.request
        func required(_ text: String?, _ what: String, _ name: String) throws -> JSON {
            guard let text else { throw Self.lack("the \(what) \(quoted(name))") }
            return .string(text)
        }
        switch placeholder {
        case .uuid: return .string(uuid)
        case .now(let date):
            dates[date] = dates[date] ?? date.value(at: now)
            return dates[date] ?? .null
        case .origin: return .string(parsed.url.origin)
        case .method: return .string(request.method)
        case .body: return .string(String(lossy: try readable().body))
        case .url(let part):
            guard let part, part != "target" else { return .string(part == nil ? request.url : parsed.sentTarget) }
            let path = parsed.sentTarget.cut(at: "?").before
            guard let index = Int(part) else { return .string(path) }
            return try required(path.pieces("/").dropFirst(index + 1).first, "path segment", part)
        case .decodedURL(let part):
            return .string(String(lossy: percentDecoded(try value(of: .url(part)).string ?? "")))
        case .braces: return .string("{{")
        case .path(let name): return try required(request.pathParameters[name], "path parameter", name)
        case .query(let name): return try required(request.query(name), "query item", name)
        case .header(let name): return try required(request.header(name), "header", name)
        case .form(let name): return try required(readable().form.first { $0.name == name }?.value, "form field", name)
        case .json(let steps):
            guard let body = try readable().json else { throw Self.lack("a JSON body") }
            return try steps.reduce(body) { value, step in
                if let member = value[step] { return member }
                if let index = Int(step), let list = value.elements, list.indices.contains(index) { return list[index] }
                throw Self.lack("the JSON value \(quoted(steps.joined(separator: ".")))")
            }
        }
    }

    private func readable() throws -> ParsedRequest {
        if let problem = parsed.bodyProblem { throw SeedbedError.invalid(problem) }
        return parsed
    }

    private static func lack(_ what: String) -> SeedbedError {
        .invalid("its template needs \(what), which the request lacks; require it with a condition, or send it")
    }
}
#endif
