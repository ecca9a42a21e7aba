#if HAS_ENGINE
import SeedbedEngine

/// A copy of the task-local values of the task that makes a request, for use on Foundation's own threads.
package struct Caller: Sendable {
    let scope: Scope?
    /// How many `respond` closures led to the request.
    let closureDepth: Int
    /// The test that makes the request, if it has no scope.
    let test: RunningTest?
    /// False if the task could not be seen, so that nothing above is known.
    let isKnown: Bool

    static let unknown = Caller(isKnown: false)

    /// The current task.
    package init() { self.init(isKnown: true) }

    private init(isKnown: Bool) {
        self.isKnown = isKnown
        scope = isKnown ? Scope.ofCaller : nil
        closureDepth = isKnown ? Engine.closureDepth : 0
        test = isKnown && scope == nil ? RunningTest() : nil
    }
}
#endif
