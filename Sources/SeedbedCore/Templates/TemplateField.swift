#if HAS_ENGINE
import Foundation

/// What stands between `{{` and `}}` in a template.
enum TemplateField: Equatable {
    case path(String)
    case query(String)
    case header(String)
    case form(String)
    /// The keys and indices that lead to a value of the body.
    case json([String])
    case uuid
    case now

    private static let sources = ["path", "query", "header", "form", "json"]

    init(_ text: String) throws {
        let (source, rest) = text.trimmed.cut(at: ".")
        switch (source, rest) {
        case ("uuid", nil): self = .uuid
        case ("now", nil): self = .now
        case ("json", nil): self = .json([])
        case ("path", let name?) where !name.isEmpty: self = .path(name)
        case ("query", let name?) where !name.isEmpty: self = .query(name)
        case ("header", let name?) where name.isToken: self = .header(name)
        case ("form", let name?) where !name.isEmpty: self = .form(name)
        case ("json", let path?) where !path.pieces(".").contains(""): self = .json(path.pieces("."))
        default:
            let guess = nearest(to: source, among: Self.sources + ["uuid", "now"])
            let name = guess == source || rest?.isEmpty != false ? "NAME" : shortened(rest ?? "")
            let fix = Self.sources.contains(guess) ? "\(guess).\(name)" : guess
            throw SeedbedError.invalid(
                "{{\(shortened(text))}} is no placeholder; did you mean {{\(fix)}}? There are path.NAME, query.NAME, "
                    + "header.NAME, form.NAME, json.KEY.KEY, uuid and now")
        }
    }
}

/// The values of one request's placeholders. Each `{{uuid}}` of a response is the same, and so is each `{{now}}`.
final class TemplateValues {
    private let parsed: ParsedRequest
    private lazy var uuid = UUID().uuidString.lowercased()
    private lazy var now = Date().ISO8601Format()

    init(_ request: StubRequest) { parsed = ParsedRequest(request) }

    func value(of placeholder: TemplateField) throws -> JSON {
        let request = parsed.request
        func required(_ text: String?, _ what: String, _ name: String) throws -> JSON {
            guard let text else { throw Self.lack("the \(what) \(quoted(name))") }
            return .string(text)
        }
        switch placeholder {
        case .uuid: return .string(uuid)
        case .now: return .string(now)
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
