#if HAS_ENGINE
/// The parts of a request and its answer that redaction could not clean, and so took away whole.
package struct LeftOut: Sendable {
    /// What is wrong with such a part, as in "holds a secret that cannot be taken out".
    package let cause: String
    package var requestBytes: Int?
    package var responseBytes: Int?
    /// How many of a socket's messages were left out.
    package var messages = 0

    package init(cause: String) { self.cause = cause }

    /// Why the request cannot be replayed.
    package var reason: String { "a body or message was left out, as it \(cause)" }
}
#endif
