#if HAS_ENGINE
/// Where a door sends a request to learn its fate: an engine in this process, or one in the test's.
package protocol StubSource: AnyObject, Sendable {
    /// Calls `completion` at most once, possibly before returning. It is not called once the ticket has had its end.
    func resolve(_ request: StubRequest, completion: @escaping @Sendable (Outcome) -> Void) -> (any Ticket)?

}

/// Where a door reports what the app gets, so that the journal holds that and not what was planned.
package protocol Ticket: AnyObject, Sendable {
    /// `done` runs once the journal has the event, or never will. Events after the first end are ignored.
    func report(_ event: ResponseEvent, done: (@Sendable () -> Void)?)

    /// Runs `action` if the engine closes before the answer has ended, at once if it has closed already.
    func whenCutOff(_ action: @escaping @Sendable (SeedbedError) -> Void)
}

extension Ticket {
    /// An engine in another process does not tell.
    package func whenCutOff(_ action: @escaping @Sendable (SeedbedError) -> Void) {}

    package func report(_ event: ResponseEvent) { report(event, done: nil) }

    /// Says that nobody waits for the request any more.
    package func abandon() { report(.end(URLError(.cancelled))) }
}

#endif
