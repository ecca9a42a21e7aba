import SeedbedEngine

/// Which of an operation's responses to give.
struct Pick: Sendable {
    var status: Int?
    var example: String?
    var mediaType: String?
    var changes: [FieldChange] = []
}

/// Turns an operation's documented response into one that a stub can give.
final class ResponseMaker {
    /// These describe the transfer, so a made value would be false.
    private static let transportHeaders: Set<String> = [
        "content-type", "content-length", "content-encoding", "content-range", "transfer-encoding", "connection",
    ]

    let warnings = Warnings()
    private let spec: Spec
    /// Many operations answer with the same schema.
    private var made: [ObjectIdentifier: JSON] = [:]

    init(_ spec: Spec) { self.spec = spec }

    func response(of endpoint: Endpoint, _ pick: Pick) throws -> StubResponse {
        let documented = try documentedResponse(of: endpoint, pick)
        var response = StubResponse.status(pick.status ?? documented.status)
        for header in documented.headers where !Self.transportHeaders.contains(header.name.lowercased()) {
            guard let text = try text(of: header) else { continue }
            response = response.header(header.name, text)
        }
        if let media = try media(in: documented, of: endpoint, pick), response.reply.hasBody(method: endpoint.method) {
            response = try withBody(response, media, of: endpoint, pick)
        } else if !pick.changes.isEmpty {
            throw endpoint.node.flaw("its response \(documented.key) has no body to change")
        }
        try response.validate()
        return response
    }

    /// An operation's stubs for each of its servers. Unless `pick` settles the body, further ones give each other media
    /// type to a request that prefers it.
    func stubs(of endpoint: Endpoint, _ pick: Pick, source: RequestPattern.Source) throws -> [Stub] {
        let usual = try response(of: endpoint, pick)
        var stubs = endpoint.stubs(usual, source: source)
        guard pick.mediaType == nil, pick.example == nil, pick.changes.isEmpty, let first = usual.reply.contentType
        else { return stubs }
        var earlier = [first]
        for type in try documentedResponse(of: endpoint, pick).content.map(Self.concreteType)
        where !earlier.contains(type) {
            do {
                let response = try response(of: endpoint, Pick(status: pick.status, mediaType: type))
                stubs += endpoint.stubs(response, source: source).map { $0.matching(preferring: type, over: earlier) }
                earlier.append(type)
            } catch {
                let flaw = error as? Flaw ?? endpoint.node.flaw("\(error)")
                warnings.add(
                    "\(shortened(endpoint.route)) has no stub for \(shortened(type)): \(flaw.cause)", at: flaw.node)
            }
        }
        return stubs
    }

    private func documentedResponse(of endpoint: Endpoint, _ pick: Pick) throws -> Response {
        if let status = pick.status {
            guard let response = endpoint.response(for: status) else {
                throw endpoint.node.flaw("it has no response \(status), only \(endpoint.statusList)")
            }
            return response
        }
        guard let usual = endpoint.usualResponse else { throw endpoint.node.flaw("it has no final response") }
        guard let name = pick.example else { return usual }
        return ([usual] + endpoint.responses).first { $0.content.contains { $0.example(name) != nil } } ?? usual
    }

    private func media(in response: Response, of endpoint: Endpoint, _ pick: Pick) throws -> Media? {
        var content = response.content
        if let type = pick.mediaType {
            guard let media = content.first(where: { $0.type == type }) ?? content.entry(for: type) else {
                throw endpoint.node.flaw(
                    "its response \(response.key) has no \(shortened(type)), only \(content.typeList)")
            }
            content = [media]
        }
        if let name = pick.example {
            let names = content.flatMap(\.examples).map(\.name).filter { !$0.isEmpty }
            content = content.filter { $0.example(name) != nil }
            guard !content.isEmpty else {
                let hint = names.isEmpty ? "" : "; did you mean \(quoted(nearest(to: name, among: names)))?"
                throw endpoint.node.flaw("its response \(response.key) has no example \(quoted(name))\(hint)")
            }
        }
        return content.first { MediaType.essence($0.type) == MediaType.json }
            ?? content.first { MediaType.isJSON($0.type) } ?? content.first
    }

    private func withBody(_ response: StubResponse, _ media: Media, of endpoint: Endpoint, _ pick: Pick) throws
        -> StubResponse
    {
        let type = pick.mediaType ?? Self.concreteType(of: media)
        let example = pick.example.flatMap(media.example) ?? media.examples.first
        if let data = example?.file, !MediaType.isJSON(type), pick.changes.isEmpty {
            return response.data(data, contentType: type)
        }
        var value: JSON
        if let example {
            value = try self.value(of: example, in: media, isJSON: MediaType.isJSON(type))
        } else if let schema = media.schema {
            value = try make(schema)
        } else if media.type == "*/*" && pick.changes.isEmpty {
            return response
        } else {
            value = MediaType.isJSON(type) ? .object([]) : .string("Example")
        }
        if !pick.changes.isEmpty { value = try FieldChange.apply(pick.changes, to: value, schema: media.schema) }
        return response.data(
            Body.data(value, as: type, schema: media.schema, isExample: example != nil), contentType: type)
    }

    private func value(of example: Example, in media: Media, isJSON: Bool) throws -> JSON {
        var value = example.json
        guard isJSON else { return value }
        // An example of JSON is often given as its text.
        if let text = value.string, media.schema?.possibleTypes != .string, let parsed = JSON(parsing: Data(text.utf8))
        {
            value = parsed
        }
        if let schema = media.schema,
            let violation = try Validator(direction: .response).check(value, against: schema).violations.first
        {
            warnings.add("this example breaks its own schema: \(violation.sentence())", at: example.node)
        }
        return value
    }

    private func make(_ schema: Schema) throws -> JSON {
        let isAlias = schema.node.members?.count == 1
        let key = ObjectIdentifier(isAlias ? schema.parts.reference ?? schema : schema)
        let value = try made[key] ?? ValueMaker.make(schema, honoursNullable: spec.isVersion30)
        made[key] = value
        return value
    }

    /// An optional header that says nothing usable is left out.
    private func text(of header: Parameter) throws -> String? {
        do {
            let stated = header.example?.json
            let value =
                try stated ?? header.schema.map { try ValueMaker.make($0, name: header.name, honoursNullable: false) }
            guard let value = value ?? (header.isRequired ? .string("example") : nil) else { return nil }
            let text =
                header.style.kind == .json
                ? value.compactText() : Body.headerText(value, explodes: header.style.explodes)
            try Header(header.name, text.trimmed).validate()
            return text.trimmed
        } catch {
            if header.isRequired { throw error }
            return nil
        }
    }

    /// One media type within a range such as `*/*`.
    private static func concreteType(of media: Media) -> String {
        guard media.type.hasBytes("*") else { return media.type }
        switch media.type.cut(at: "/").before {
        case "image": return "image/png"
        case "text": return MediaType.text
        case "*", "application":
            return media.schema?.flattened.contains { $0.format == "binary" } == true
                ? MediaType.binary : MediaType.json
        case let kind: return kind + "/example"
        }
    }
}

extension Media {
    fileprivate func example(_ name: String) -> Example? { examples.first { $0.name == name } }
}
