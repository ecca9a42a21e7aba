import Foundation

/// Spells stubs in the stub file format.
package struct StubWriter {
    /// A body as a key of a response, and the media type that a reader gives to that key.
    package struct Body {
        let member: JSON.Member
        let mediaType: String

        package static func json(_ value: JSON) -> Body {
            Body(member: .init("json", value), mediaType: MediaType.json)
        }
        package static func text(_ text: String) -> Body {
            Body(member: .init("text", .string(text)), mediaType: MediaType.text)
        }

        package static func base64(_ data: Data) -> Body {
            Body(member: .init("base64", .string(data.base64EncodedString())), mediaType: MediaType.binary)
        }

        package static func file(_ path: String) -> Body {
            Body(member: .init("file", .string(path)), mediaType: MediaType.forFile(path))
        }
    }

    private let body: (Stub, Reply) throws -> Body

    /// - Parameter body: Chooses the form of each body that is neither empty nor in chunks.
    package init(body: @escaping (Stub, Reply) throws -> Body) { self.body = body }

    package func members(of stub: Stub, withRoute: Bool = true, withSource: Bool) throws -> [JSON.Member] {
        guard !stub.responses.contains(where: \.needsTestProcess) else {
            throw SeedbedError.invalid(
                "\(stub) has a closure or a gate, which cannot travel to another process. Launch with live instead.")
        }
        let (pattern, conditions) = (stub.pattern, stub.pattern.conditions)
        let responses = try stub.responses.map { try json(of: $0, in: stub) }
        let request: JSON? =
            conditions.count == 0
            ? (withRoute ? .string(pattern.route) : nil)
            : .fields([
                "method": withRoute ? pattern.method.map(JSON.string) : nil,
                "url": withRoute ? .string(pattern.url) : nil,
                "headers": Self.json(of: conditions.headers),
                "form": Self.json(of: conditions.form),
                "graphql": conditions.graphQL.map(JSON.string),
                "json": conditions.json,
                "text": conditions.text.map(JSON.string),
            ])
        return JSON.fields([
            "request": request,
            "when": Self.oneOrMany(stub.requiredStates.map(JSON.string)),
            responses.count == 1 ? "response" : "responses": Self.oneOrMany(responses),
            "source": withSource ? .string(pattern.sourceText) : nil,
        ]).members ?? []
    }

    private func json(of response: StubResponse, in stub: Stub) throws -> JSON {
        let reply = response.reply
        var form: Body?
        if let chunks = reply.chunks {
            var rest = reply.body[...]
            let list = chunks.map { chunk in
                defer { rest = rest.dropFirst(chunk.length) }
                return JSON.fields([
                    "text": .string(String(lossy: rest.prefix(chunk.length))), "delay": Self.json(of: chunk.delay),
                ])
            }
            form = Body(member: .init("chunks", .array(list)), mediaType: MediaType.text)
        } else if !reply.body.isEmpty {
            form = try body(stub, reply)
        }
        var headers = reply.headers.map { RequestPattern.Field($0.name, $0.value) }
        if let type = reply.mediaType, type != form?.mediaType, reply.headers.value("Content-Type") == nil {
            headers.append(.init("Content-Type", type))
        }
        var error: JSON?
        if case .error(let code) = reply.ending { error = .string(ErrorNames.name(of: code)) }
        return .fields([
            "status": reply.hasHead ? .integer(reply.status) : nil,
            "headers": Self.json(of: headers),
            form?.member.key ?? "": form?.member.value,
            "delay": Self.json(of: reply.delay),
            "bytesPerSecond": reply.bytesPerSecond.map { .integer(min($0, Int(Int32.max))) },
            "error": error,
            "hang": reply.ending == .hang ? .bool(true) : nil,
            "network": reply.ending == .network ? .bool(true) : nil,
            "then": Self.oneOrMany(response.setStates.map(JSON.string)),
            "clear": Self.oneOrMany(response.clearedStates.map(JSON.string)),
        ])
    }

    private static func json(of delay: Double) -> JSON? { delay == 0 ? nil : .number(secondsText(delay)) }

    private static func json(of fields: [RequestPattern.Field]) -> JSON? {
        var names: [String] = []
        var values: [String: [JSON]] = [:]
        for field in fields {
            if values[field.name] == nil { names.append(field.name) }
            values[field.name, default: []].append(field.value.map(JSON.string) ?? .any)
        }
        return names.isEmpty ? nil : .object(names.map { JSON.Member($0, oneOrMany(values[$0] ?? []) ?? .null) })
    }

    private static func oneOrMany(_ values: [JSON]) -> JSON? { values.count > 1 ? .array(values) : values.first }
}
