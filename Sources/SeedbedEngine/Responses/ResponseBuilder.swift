#if HAS_ENGINE
/// The ways to shape a response, which ``Stub`` and ``StubResponse`` share.
///
/// ```swift
/// Stub.post("/posts").status(201).header("Location", "/posts/7").json(["id": 7])
/// ```
///
/// A second status, body, delay or rate takes the place of the first. No call throws: a mistake, such as a missing
/// file or two calls that contradict each other, is thrown with its line where the stubs are used.
///
/// ### Calls in a row
///
/// - A second status, body, delay, rate, `Content-Type` or `Location`: it replaces the first.
/// - A body, then chunks: the body is the first chunk.
/// - A chunk, `delay`, then a chunk or a fault: a pause at that place.
/// - A call after `then`, such as `delay` or `templated`: it shapes the last response alone. `matching` and `when` hold
///   for the whole stub.
/// - Several gates: all must be released.
/// - Chunks, then a body; a JSON body, then an event; a status or a whole body with `error`, `hang` or `respond`;
///   `times` with `then`; two of `error`, `hang`, `network`, `respond` and `streaming`: an error at the stub's line.
public protocol ResponseBuilder: Sendable {
    /// The response that the next call changes. In a stub with a sequence, it is the last.
    var response: StubResponse { get set }
}

extension ResponseBuilder {
    /// A copy with a changed response. The first error is kept for where the stubs are used.
    package func changing(_ change: (inout StubResponse) throws -> Void) -> Self {
        var copy = self
        do {
            try change(&copy.response)
        } catch {
            copy.response.problem = response.problem ?? .wrapping(error)
        }
        return copy
    }
}
#endif
