import SeedbedCore

/// Takes secrets out of traffic in two passes: first by their names, then wherever else those values turn up.
package final class Redactor {
    private let names: SecretNames
    private var verdicts: [String: Bool] = [:]
    private var known = KnownSecrets()
    private var places: Set<String> = []

    package init(_ redaction: Redaction) { names = redaction.names }

    /// What was redacted, such as `header Authorization`.
    package var report: [String] { places.map { String(lossy: scrubbed(Data($0.utf8))) }.sorted() }

    // MARK: The first pass

    func redactByName(_ request: inout StubRequest, _ reply: inout ResponsePlan) {
        request.url = redacted(url: request.url)
        if let parts = FormField.parts(of: request) {
            request.body = redacted(multipart: request.body, parts: parts)
        } else {
            request.body = redacted(body: request.body, type: request.header("Content-Type"), isRequest: true)
        }
        for (name, value) in request.headers { request.headers[name] = redacted(header: Header(name, value)) }
        reply.body = redacted(body: reply.body, type: reply.contentType, isRequest: false)
        reply.headers = reply.headers.map { Header($0.name, redacted(header: $0)) }
        // Their lengths no longer hold.
        if reply.chunks != nil { reply.chunks = [ResponsePlan.Chunk(length: reply.body.count, delay: 0)] }
    }

    func isSecret(_ name: String) -> Bool {
        if let verdict = verdicts[name] { return verdict }
        let verdict = names.contains(name)
        if verdicts.count < 10_000 { verdicts[name] = verdict }
        return verdict
    }

    /// Notes a secret and its place, and returns what stands in for it.
    func hide(_ value: String, at place: String) -> String {
        guard !value.isEmpty, value != Exchange.redacted else { return value }
        places.insert(shortened(place))
        // A cookie is often a mere preference, such as a theme, that also stands elsewhere for good reason.
        let isDoubtful = place.hasPrefix("cookie")
        known.learn(value, isDoubtful: isDoubtful)
        if case (_, let credential?) = value.cut(at: " ") { known.learn(credential, isDoubtful: true) }
        return Exchange.redacted
    }

    /// Notes a URL's `user:password`, which is left out.
    func hide(credentials: String) {
        let (user, password) = credentials.cut(at: ":")
        _ = hide(String(lossy: percentDecoded(password ?? user)), at: "URL credentials")
    }

    private func redacted(header: Header) -> String {
        func pair(_ text: String) -> String {
            guard case (let name, let value?) = text.cut(at: "=") else { return hide(text.trimmed, at: "cookie") }
            return names.exempts(name) ? text : name + "=" + hide(value.trimmed, at: "cookie \(name.trimmed)")
        }
        guard isSecret(header.name) else {
            return header.isNamed("Location") ? redacted(url: header.value) : redacted(text: header.value)
        }
        if header.isNamed("Cookie") { return header.value.pieces(";").map(pair).joined(separator: ";") }
        guard header.isNamed("Set-Cookie") else { return hide(header.value, at: "header \(header.name)") }
        // Some servers and exporters join cookies with a bare comma, after the first one's attributes.
        let pieces = header.value.pieces(";")
        let attributes = pieces.dropFirst().map { attribute in
            attribute.pieces(",").enumerated().map { $0 > 0 && $1.utf8.contains(0x3D) ? pair($1) : $1 }.joined(
                separator: ",")
        }
        return ([pair(pieces[0])] + attributes).joined(separator: ";")
    }

    private func redacted(url: String) -> String {
        let (rest, fragment) = url.cut(at: "#")
        let (base, query) = rest.cut(at: "?")
        var pieces = base.pieces("/")
        let pathStart = pieces.count > 2 && pieces[1].isEmpty ? 3 : 0
        // The host stays as it is, so that the URL stays valid.
        if pathStart > 0, case let parts = pieces[2].pieces("@"), parts.count > 1 {
            hide(credentials: parts.dropLast().joined(separator: "@"))
            pieces[2] = parts[parts.count - 1]
        }
        let path = pieces.count > pathStart ? [redacted(text: pieces[pathStart...].joined(separator: "/"))] : []
        return (pieces[..<pathStart] + path).joined(separator: "/")
            + (query.map { "?" + redacted(form: $0, kind: "query item") } ?? "")
            + (fragment.map { "#" + redacted(form: $0, kind: "query item") } ?? "")
    }

    /// A value may itself be a URL or JSON with a secret inside.
    private func redacted(form: String, kind: String) -> String {
        form.pieces("&").map { item in
            guard case (let raw, _?) = item.cut(at: "="), let field = FormField.parse(item).first else { return item }
            if isSecret(field.name) { return raw + "=" + hide(field.value, at: "\(kind) \(field.name)") }
            let inner = String(lossy: redacted(body: Data(field.value.utf8), type: nil, isRequest: true))
            return inner == field.value ? item : raw + "=" + percentEncoded(inner)
        }.joined(separator: "&")
    }

    private func redacted(multipart body: Data, parts: [FormPart]) -> Data {
        var splice = Splice(body)
        for part in parts {
            let content = body.subdata(in: part.content)
            let hidden =
                isSecret(part.name) ? Data(hide(String(lossy: content), at: "form field \(part.name)").utf8) : nil
            let range = part.content.lowerBound - body.startIndex..<part.content.upperBound - body.startIndex
            splice.replace(range, with: hidden ?? redacted(body: content, type: nil, isRequest: true))
        }
        return splice.result
    }

    private func redacted(body: Data, type: String?, isRequest: Bool) -> Data {
        guard !body.isEmpty else { return body }
        if let text = try? utf8Text(of: body, name: ""), JSON.isValid(text),
            let result = try? redacted(json: text, isRequest: isRequest)
        {
            return result == text ? body : result
        }
        let essence = MediaType.essence(type)
        if essence == MediaType.form, let text = String(exactly: body) {
            return Data(redacted(form: text, kind: "form field").utf8)
        }
        // In media, what looks like `key=…` is no secret, and replacing it would break them.
        let isOpaque =
            ["image/", "audio/", "video/", "font/"].contains(where: essence.hasPrefix) || body.prefix(1024).contains(0)
        return isOpaque ? body : redacted(freeText: body, isCode: essence.hasSuffix("script") || essence == "text/css")
    }

    private func redacted(text: String) -> String {
        guard text.utf8.contains(where: { $0 == 0x3D || $0 == 0x3A || $0 == 0x3E }) else { return text }
        return String(lossy: redacted(freeText: Data(text.utf8)))
    }

    /// Edits the text in place of building a tree, which keeps its layout and bounds the memory.
    ///
    /// A response's value keeps its type, so that the app can still decode it. A request's becomes a wildcard.
    private func redacted(json text: Data, isRequest: Bool) throws -> Data {
        var splice = Splice(text)
        try JSONReader.read(text, name: nil) { json in
            func walk(under secret: String?) throws {
                let start = try json.start()
                switch (try json.peek(), secret) {
                case (0x7B, _): try json.object { key, _ in try walk(under: secret ?? (isSecret(key) ? key : nil)) }
                case (0x5B, _): try json.array { try walk(under: secret) }
                case (0x22, _):
                    let old = try json.string()
                    let new = secret.map { hide(old, underKey: $0, isRequest: isRequest) } ?? redacted(text: old)
                    if new != old {
                        splice.replace(start..<json.offset, with: Data(JSON.string(new).compactText().utf8))
                    }
                case (0x2D, let key?), (0x30...0x39, let key?):
                    let stand = hide(try json.number(), at: "JSON key \(key)")
                    splice.replace(start..<json.offset, with: Data((isRequest ? "\"\(stand)\"" : "0").utf8))
                default: try json.skip()
                }
            }
            try walk(under: nil)
        }
        return splice.result
    }

    /// A date, as under `token_expires_at`, stays a date that the app can decode, and is not looked for elsewhere.
    private func hide(_ value: String, underKey key: String, isRequest: Bool) -> String {
        let (bytes, stand) = (Array(value.utf8.prefix(41)), Array("2099-01-01".utf8))
        let isDate =
            (10...40).contains(bytes.count) && zip(bytes, stand).allSatisfy { $1.isDigit ? $0.isDigit : $0 == $1 }
            && bytes.dropFirst(10).allSatisfy { $0.isDigit || "T :.+-Z".utf8.contains($0) }
        guard isDate else { return hide(value, at: "JSON key \(key)") }
        places.insert(shortened("JSON key \(key)"))
        return isRequest ? Exchange.redacted : String(lossy: stand + bytes.dropFirst(10).map { $0.isDigit ? 0x30 : $0 })
    }

    // MARK: The second pass

    /// Call it once the first pass has seen all the traffic.
    func redactByValue(_ request: inout StubRequest, _ reply: inout ResponsePlan) {
        guard !known.isEmpty else { return }
        let (origin, rest) = NormalURL.split(url: request.url)
        request.url = origin + scrubbed(rest)
        request.headers = request.headers.mapValues(scrubbed)
        request.body = scrubbed(request.body)
        reply.headers = reply.headers.map { Header($0.name, scrubbed($0.value)) }
        reply.body = scrubbed(reply.body)
        if reply.chunks != nil { reply.chunks = [ResponsePlan.Chunk(length: reply.body.count, delay: 0)] }
    }

    func scrubbed(_ text: String) -> String { String(lossy: scrubbed(Data(text.utf8))) }

    private func scrubbed(_ data: Data) -> Data { known.replaced(in: data, with: Data(Exchange.redacted.utf8)) }
}
