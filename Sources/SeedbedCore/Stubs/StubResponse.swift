#if HAS_ENGINE
import Foundation

/// One answer of a stub: a status, headers and a body, or a fault.
///
/// Start from a static member and go on with those of ``ResponseBuilder``: `.status(503).header("Retry-After", "1")`.
public struct StubResponse: Sendable {
    package var reply: ResponsePlan
    package var setStates: [String] = []
    package var clearedStates: [String] = []
    package var gate: ResponseGate?
    package var handler: (@Sendable (StubRequest) async throws -> StubResponse)?
    /// A mistake made while building, thrown where the response is used.
    package var problem: SeedbedError?

    package init(_ reply: ResponsePlan) { self.reply = reply }

    /// A response with `status` and no body.
    public static func status(_ status: Int) -> StubResponse { StubResponse(ResponsePlan(status: status)) }

    /// A response whose body is the encoding of `value`.
    public static func json(_ value: some Encodable, status: Int = 200) -> StubResponse { .status(status).json(value) }

    /// A response whose body is this JSON text.
    public static func json(_ text: String, status: Int = 200) -> StubResponse { .status(status).json(text) }

    /// A response whose body is these bytes of JSON.
    public static func json(_ data: Data, status: Int = 200) -> StubResponse { .status(status).json(data) }

    /// A plain-text response.
    public static func text(_ text: String, status: Int = 200) -> StubResponse { .status(status).text(text) }

    /// A request that fails with `code`.
    public static func error(_ code: URLError.Code) -> StubResponse { .status(200).error(code) }

    /// Whether the response is code or waits for code, and so cannot leave the test's process.
    package var needsTestProcess: Bool { gate != nil || handler != nil }

    package func validate() throws {
        if let problem { throw problem }
        try reply.validate()
        guard handler == nil || reply == ResponsePlan() else {
            throw SeedbedError.invalid(
                "a closure makes the whole response; set its status, body and delay in the closure")
        }
    }
}

extension StubResponse: ResponseBuilder {
    /// The response itself.
    public var response: StubResponse {
        get { self }
        set { self = newValue }
    }
}
#endif
