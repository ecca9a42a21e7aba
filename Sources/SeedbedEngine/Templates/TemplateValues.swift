#if HAS_ENGINE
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
