import SeedbedEngine

/// What a spec allows in place of one value of an answer, and of the values inside it.
package struct Allowance: Sendable {
    package var mayBeNull = false
    package var mayBeMissing = false
    package var mayBeEmpty = true
    /// The values that the spec lists for it.
    package var choices: [JSON] = []
    /// Whether the spec gives it a format or a pattern, which an enum's case does not have.
    package var hasFormat = false
    /// For each member or element, in order. It is `nil` for one that the spec does not describe.
    package var inner: [Allowance?] = []

    package init() {}
}

/// A contract that can say how else an answer might be.
package protocol AllowingContract: Contract {
    /// `nil` if it does not describe the body of this reply.
    func allowance(for body: JSON, of reply: Reply, to request: StubRequest) -> Allowance?
}
