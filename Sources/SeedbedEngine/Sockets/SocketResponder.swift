#if HAS_ENGINE
/// Accepts a WebSocket and plays a script, unless the response has a status or a fault that refuses the handshake.
struct SocketResponder: Responder {
    let script: SocketScript

    var name: String { "a socket" }
    var readsBody: Bool { false }
    /// Empty, because `StubWriter` writes the script. That keeps the code for it out of the app.
    var fileKeys: [JSON.Member]? { [] }

    func validate(_ response: StubResponse) throws {
        try script.validate()
        if response.acceptedScript == nil && script != SocketScript() {
            throw SeedbedError.invalid(
                "a socket that is refused has no messages; for a later connection, add a response")
        } else if response.acceptedScript != nil && (!response.reply.body.isEmpty || response.reply.chunks != nil) {
            throw SeedbedError.invalid("a socket has messages, not a body; to refuse it, give a status such as 403")
        }
    }

    func summary(of response: StubResponse) -> String {
        guard response.acceptedScript != nil else { return response.reply.summary }
        let messages = script.open.count { if case .message = $0.event { true } else { false } }
        let replies = script.replies.count == 1 ? "1 reply" : "\(script.replies.count) replies"
        let ending = messages < script.open.count ? ", and ends by itself" : ""
        return "a socket that opens with \(counted(messages, "message")) and has \(replies)\(ending)"
    }

    func answer(_ request: StubRequest, as response: StubResponse) throws -> Outcome.Kind {
        guard response.acceptedScript != nil else { return .reply(response.reply) }
        guard request.isSocket else {
            throw SeedbedError.invalid("it accepts a WebSocket, which takes webSocketTask(with:) and not a data task")
        }
        var reply = Reply(switchingWith: response.reply.headers)
        reply.delay = response.reply.delay
        if reply.headers.value(Header.subprotocol) == nil,
            let name = script.chosenProtocol(among: request.header(Header.subprotocol))
        {
            reply.headers.append(Header(Header.subprotocol, name))
        }
        return .socket(script, head: reply)
    }
}

extension StubResponse {
    /// What a socket does, if the response is for one.
    package var script: SocketScript? { (responder as? SocketResponder)?.script }

    /// The script, unless the response refuses the handshake.
    package var acceptedScript: SocketScript? { reply.status == 200 && reply.ending == .complete ? script : nil }

    package mutating func answer(with script: SocketScript) throws {
        try answer(with: SocketResponder(script: script))
    }
}
#endif
