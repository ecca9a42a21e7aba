#if HAS_ENGINE
import Foundation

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
    /// Runs outside the engine's lock. If it throws, the request fails and so does the test.
    func answer(_ request: StubRequest, as response: StubResponse) throws -> Answer
}

extension Responder {
    package var readsBody: Bool { true }

    package func validate(_ response: StubResponse) throws {}
    package func validate(_ response: StubResponse, for url: URLPattern) throws {}
    package func summary(of response: StubResponse) -> String { response.reply.summary }
}

/// What a responder makes of a request.
package enum Answer: Sendable {
    /// The plan, and then the sequel if there is one.
    case now(ResponsePlan, then: Outcome.Sequel? = nil)
    /// Another response, which takes time to make.
    case later(@Sendable () async throws -> StubResponse)
}

/// Answers with the status, headers and body that the response was given.
struct CannedResponder: Responder {
    var name: String { "a fixed response" }
    var readsBody: Bool { false }
    var fileKeys: [JSON.Member]? { [] }

    func answer(_ request: StubRequest, as response: StubResponse) -> Answer { .now(response.reply) }
}

/// A key of a stub file's response that picks a responder.
struct ResponseKey: Sendable {
    static let responders: [ResponseKey] = [.network, .patch, .template]

    let name: String
    /// Reads the key's value into the response.
    let read: @Sendable (JSONReader, inout StubResponse) throws -> Void
}
#endif
