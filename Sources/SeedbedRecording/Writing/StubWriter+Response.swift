import SeedbedCore

extension StubWriter {
    func json(of response: StubResponse, in stub: Stub) throws -> JSON {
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
}
