import SeedbedEngine

package enum Waiting {
    /// Lengthens shorter waits of the current task. The manual's samples name no time limit, and run under this beside
    /// hundreds of other tests.
    @TaskLocal package static var leastTimeout: Duration = .zero
}
