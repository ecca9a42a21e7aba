import Seedbed
import SeedbedEngine

extension StubWriter {
    package func json(of response: StubResponse, in stub: Stub) throws -> JSON {
        guard let responderKeys = response.responder.fileKeys, response.gates.isEmpty else {
            throw SeedbedError.invalid(
                "\(stub) has a closure, a gate or a stream, which cannot travel to another process. Launch with live "
                    + "instead.")
        }
        let reply = response.reply
        var form = try Self.chunks(of: reply) ?? (reply.body.isEmpty ? nil : body(stub, reply))
        if form?.member.key == "text" && !reply.survivesAsText { form = .base64(reply.body) }
        var headers = reply.headers.map { RequestPattern.Field($0.name, $0.value) }
        if let type = reply.mediaType, type != form?.mediaType, reply.headers.value("Content-Type") == nil {
            headers.append(.init("Content-Type", type))
        }
        var error: JSON?
        if case .error(let code) = reply.ending { error = .string(ErrorNames.name(of: code)) }
        let hasStatus =
            reply.hasHead && !response.onlySlows && (response.isCanned || response.hasStatus || reply.status != 200)
        let answer = JSON.fields([
            "status": hasStatus ? .integer(reply.status) : nil,
            "headers": Self.json(of: headers),
            form?.member.key ?? "": form?.member.value,
            "delay": Self.json(of: reply.delay) ?? (response.onlySlows ? .integer(0) : nil),
            "bytesPerSecond": reply.bytesPerSecond.map { .integer(min($0, Int(Int32.max))) },
            "error": error,
            "hang": reply.ending == .hang ? .bool(true) : nil,
            "socket": response.script?.json,
            "then": Self.oneOrMany(response.setStates.map(JSON.string)),
            "clear": Self.oneOrMany(response.clearedStates.map(JSON.string)),
        ])
        return .object((answer.members ?? []) + responderKeys)
    }

    /// A chunk that is not whole UTF-8, or that a reader would put in another charset, is written in base64.
    private static func chunks(of reply: Reply) -> Body? {
        guard let chunks = reply.chunks else { return nil }
        var rest = reply.body[...]
        let allowsText = reply.survivesAsText
        let list = chunks.map { chunk in
            let data = Data(rest.prefix(chunk.length))
            rest = rest.dropFirst(chunk.length)
            let text = allowsText ? String(exactly: data) : nil
            return JSON.fields([
                "text": text.map(JSON.string), "base64": text == nil ? .string(data.base64EncodedString()) : nil,
                "delay": json(of: chunk.delay),
            ])
        }
        let type = list.first?["base64"] == nil ? MediaType.text : MediaType.binary
        return Body(member: .init("chunks", .array(list)), mediaType: type)
    }

    private static func json(of delay: Double) -> JSON? { delay == 0 ? nil : .number(secondsText(delay)) }
}
