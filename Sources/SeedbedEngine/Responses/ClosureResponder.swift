#if HAS_ENGINE
/// Answers with what a test's closure returns.
struct ClosureResponder: Responder {
    let handler: @Sendable (StubRequest) async throws -> StubResponse

    var name: String { "respond" }
    var fileKeys: [JSON.Member]? { nil }

    func validate(_ response: StubResponse) throws {
        guard response.reply == Reply(), !response.hasStatus else {
            throw SeedbedError.invalid(
                "a closure makes the whole response; set its status, body and delay in the closure")
        }
    }

    func summary(of response: StubResponse) -> String { "a closure" }

    func replacement(for request: StubRequest) -> (@Sendable () async throws -> StubResponse)? {
        { try await handler(request) }
    }
}

extension ResponseBuilder {
    /// Answers with what `handler` returns. It needs a scope, a live launch or a server.
    ///
    /// ```swift
    /// Stub.get("/posts/{id}").respond { request in .json(["id": request.pathParameters["id"]]) }
    /// ```
    ///
    /// If it throws, the request fails and so does the test. Its task is cancelled when the request is. It runs in
    /// the scope of its request.
    public func respond(_ handler: @escaping @Sendable (StubRequest) async throws -> StubResponse) -> Self {
        changing { try $0.answer(with: ClosureResponder(handler: handler)) }
    }
}
#endif
