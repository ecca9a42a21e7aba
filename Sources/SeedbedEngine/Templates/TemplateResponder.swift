#if HAS_ENGINE
/// Answers with the response that it was given, once the placeholders in its headers and its text are filled.
struct TemplateResponder: Responder {
    /// The last body that was split. Each check and each answer needs it again.
    private let split = Locked<(body: Data, type: String?, template: Template?)?>(nil)

    init() {}

    var name: String { "a template" }
    var readsBody: Bool { false }
    var fileKeys: [JSON.Member]? { [JSON.Member("template", .bool(true))] }

    func validate(_ response: StubResponse) throws { _ = try placeholders(in: response.reply) }

    func validate(_ response: StubResponse, for url: URLPattern) throws {
        let names = url.parameterNames
        for case .path(let name) in try placeholders(in: response.reply) where !names.contains(name) {
            let fix =
                names.isEmpty ? "put {\(name)} in the URL" : "did you mean {{path.\(nearest(to: name, among: names))}}?"
            throw SeedbedError.invalid("the URL has no parameter for {{path.\(name)}}; \(fix)")
        }
    }

    func summary(of response: StubResponse) -> String { response.reply.summary + ", from a template" }

    func answer(_ request: StubRequest, as response: StubResponse) throws -> Outcome.Kind {
        let values = TemplateValues(request)
        var reply = response.reply
        let body = try bodyTemplate(in: reply)
        for (index, header) in reply.headers.enumerated() {
            reply.headers[index].value = String(lossy: try Template(header: header).filled(with: values))
        }
        if let body { reply.body = try body.filled(with: values) }
        try reply.encodeText()
        try reply.validate()
        return .reply(reply)
    }

    private func placeholders(in reply: Reply) throws -> [TemplateField] {
        let inHeaders = try reply.headers.flatMap { header in
            do {
                return try Template(header: header).placeholders
            } catch {
                throw SeedbedError.wrapping(error, in: "the header \(header.name)")
            }
        }
        return try inHeaders + (bodyTemplate(in: reply)?.placeholders ?? [])
    }

    private func bodyTemplate(in reply: Reply) throws -> Template? {
        if let last = split.value, reply.chunks == nil, last.type == reply.contentType, last.body == reply.body {
            return last.template
        }
        let template = try splitBody(in: reply)
        split.exchange((reply.body, reply.contentType, template))
        return template
    }

    /// `nil` for a body that is not text, or has no placeholder.
    private func splitBody(in reply: Reply) throws -> Template? {
        guard reply.contentType != MediaType.binary else { return nil }
        let text =
            String(exactly: reply.body) ?? (try? utf8Text(of: reply.body, name: "")).flatMap(String.init(exactly:))
        guard let text, text.hasBytes("{{") else {
            let isText =
                MediaType.essence(reply.contentType).hasPrefix("text/") || Escaping(for: reply.contentType) != .none
            guard isText, String(lossy: reply.body.filter { $0 != 0 }).hasBytes("{{") else { return nil }
            throw SeedbedError.invalid("the template's body has placeholders, but is not UTF-8; save it as UTF-8")
        }
        guard reply.chunks == nil else {
            throw SeedbedError.invalid("a template does not fill chunks; give the body as json or text")
        }
        return try Template(body: text, contentType: reply.contentType)
    }
}

extension ResponseBuilder {
    /// Fills placeholders in the headers and in a JSON or text body from each request.
    ///
    /// ```swift
    /// Stub.put("/posts/{id}").json(["id": "{{path.id}}", "title": "{{json.title}}", "at": "{{now}}"]).templated()
    /// ```
    ///
    /// There are also `{{query.NAME}}`, `{{header.NAME}}`, `{{form.NAME}}`, `{{origin}}`, `{{url}}`, `{{body}}`,
    /// `{{uuid}}` and dates such as `{{now offset='-1 day' format='yyyy-MM-dd'}}`. A value that the request
    /// lacks fails the request and the test.
    ///
    /// On a socket's stub it fills the text messages, and `{{json.…}}` is a value of the message that a reply answers.
    ///
    /// A wrong placeholder is an error where the stub is used. A value is never read as a template, and is escaped for
    /// its place:
    ///
    /// - JSON, NDJSON, and an event's `data` that is JSON: as a string, or a part of one. A string that is just one
    ///   `{{json.…}}` keeps that value's type.
    /// - The rest of an event stream: a line break starts another `data` line, or in another field is `%0A`.
    /// - HTML and XML: with `&`, `<`, `>` and quotes as entities.
    /// - A URL-encoded form, and `Location`: percent-encoded. A placeholder that starts `Location` is taken as a URL.
    /// - Any other header: with control and non-ASCII characters percent-encoded; in a parameter, a cookie or an
    ///   `ETag`, all that would end a value too. A quoted parameter takes `\"`.
    public func templated() -> Self { changing { try $0.makeTemplate() } }
}

extension ResponseKey {
    static let template = ResponseKey(name: "template") { json, response in
        if try json.bool() { try response.makeTemplate() }
    }
}

extension StubResponse {
    fileprivate mutating func makeTemplate() throws {
        guard var script, acceptedScript != nil else { return try answer(with: TemplateResponder()) }
        script.isTemplate = true
        try answer(with: script)
    }
}
#endif
