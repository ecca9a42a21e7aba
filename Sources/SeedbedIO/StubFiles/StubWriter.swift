import Seedbed
import SeedbedEngine

/// Spells stubs in the stub file format. Its reader is `StubReader`, in `SeedbedEngine/StubFiles`.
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

    let body: (Stub, Reply) throws -> Body

    /// - Parameter body: Chooses the form of each body that is neither empty nor in chunks.
    package init(body: @escaping (Stub, Reply) throws -> Body) { self.body = body }

    package func members(of stub: Stub, withRoute: Bool = true, withSource: Bool) throws -> [JSON.Member] {
        guard stub.pattern.conditions.predicates.isEmpty else {
            throw SeedbedError.invalid(
                "\(stub) has a closure, which cannot travel to another process. Launch with live instead.")
        }
        let (pattern, conditions) = (stub.pattern, stub.pattern.statedConditions(with: stub.responses))
        let responses = try stub.responses.map { try json(of: $0, in: stub) }
        let route = JSON.fields(["method": pattern.method.map(JSON.string), "url": .string(pattern.url)]).members
        let request: JSON? =
            conditions.isEmpty
            ? (withRoute ? .string(pattern.route) : nil) : .object((withRoute ? route ?? [] : []) + conditions.members)
        let bareSocket = responses.count == 1 && responses[0].members?.count == 1 ? responses[0]["socket"] : nil
        return JSON.fields([
            "request": request,
            "when": Self.oneOrMany(stub.requiredStates.map(JSON.string)),
            "unless": Self.oneOrMany(stub.excludedStates.map(JSON.string)),
            "priority": stub.priority.map(JSON.integer),
            "times": stub.times.map(JSON.integer),
            "fallback": stub.isFallback ? .bool(true) : nil,
            "ignoreSpec": stub.ignoresSpec ? .bool(true) : nil,
            responses.count == 1 ? "response" : "responses": bareSocket == nil ? Self.oneOrMany(responses) : nil,
            "socket": bareSocket,
            "source": withSource ? .string(pattern.source.text) : nil,
            "replays": withSource ? pattern.replays.map { .string($0.rawValue) } : nil,
        ]).members ?? []
    }

    /// A file's `rules`, or `nil` if there are none.
    package func json(of rules: [Rule], withSource: Bool = true) throws -> JSON? {
        let list = try rules.map { rule in
            _ = try rule.compiled()
            let draw = JSON.fields([
                "chance": rule.chance.map { .number(String($0)) }, "seed": rule.seed.map(JSON.integer),
            ])
            return JSON.object(try members(of: rule.stub, withSource: withSource) + (draw.members ?? []))
        }
        return list.isEmpty ? nil : .array(list)
    }

    /// A file's `collections`, or `nil` if there are none. It throws for one that an app would refuse.
    package static func collections(of stubs: Stubs, withSource: Bool = true) throws -> JSON? {
        _ = try Engine(unmatched: .fail).makeStores(for: stubs)
        let list = try stubs.collections.map { collection in
            let source = RequestPattern(method: nil, url: "", source: collection.source).sourceText
            return JSON.fields([
                "extraQuery": collection.allowsExtraQuery ? .string("allow") : nil,
                "source": withSource ? .string(source) : nil,
            ]).over(JSON(parsing: try collection.text(collection.encoder)) ?? .null)
        }
        return list.isEmpty ? nil : .array(list)
    }

    package static func json(of fields: [RequestPattern.Field]) -> JSON? { fields.isEmpty ? nil : fields.json }

    static func oneOrMany(_ values: [JSON]) -> JSON? { values.count > 1 ? .array(values) : values.first }
}
