#if HAS_ENGINE
/// How a stub answers: with what it was given, with code, from the real server, and so on.
///
/// A new kind is a file in this folder with a conforming type, the builder call that sets it, and a ``ResponseKey``
/// that is listed in `ResponseKey.responders`.
package protocol Responder: Sendable {
    /// The builder call that asks for this kind, for messages.
    var name: String { get }
    /// Whether the answer may depend on the request's body. The default is `true`.
    var readsBody: Bool { get }
    /// What it adds to a response in a stub file, or `nil` if it cannot leave the test's process.
    var fileKeys: [JSON.Member]? { get }

    /// Throws if the rest of the response makes no sense for this kind.
    func validate(_ response: StubResponse) throws
    /// Throws if the response makes no sense for a stub with this URL.
    func validate(_ response: StubResponse, for url: URLPattern) throws
    /// What the response does, in a few words.
    func summary(of response: StubResponse) -> String
    /// Makes the response that answers in this one's place, for a kind that runs the test's code. The default is `nil`.
    func replacement(for request: StubRequest) -> (@Sendable () async throws -> StubResponse)?

    /// Runs outside the engine's lock. If it throws, the request fails and so does the test. The default is the reply
    /// that the response was given.
    func answer(_ request: StubRequest, as response: StubResponse) throws -> Outcome.Kind
}

extension Responder {
    package var readsBody: Bool { true }

    package func validate(_ response: StubResponse) throws {}
    package func validate(_ response: StubResponse, for url: URLPattern) throws {}
    package func summary(of response: StubResponse) -> String { response.reply.summary }
    package func replacement(for request: StubRequest) -> (@Sendable () async throws -> StubResponse)? { nil }
    package func answer(_ request: StubRequest, as response: StubResponse) throws -> Outcome.Kind {
        .reply(response.reply)
    }
}

/// Answers with the status, headers and body that the response was given.
struct CannedResponder: Responder {
    var name: String { "a fixed response" }
    var readsBody: Bool { false }
    var fileKeys: [JSON.Member]? { [] }

}

/// A key of a stub file's response that picks a responder.
struct ResponseKey: Sendable {
    static let responders: [ResponseKey] = [.network, .patch, .template, .miss]

    let name: String
    /// Reads the key's value into the response.
    let read: @Sendable (JSONReader, inout StubResponse) throws -> Void
}
#endif
