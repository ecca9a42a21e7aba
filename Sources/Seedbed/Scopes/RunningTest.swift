#if HAS_ENGINE
import SeedbedEngine

/// A way to fail a test from any thread.
///
/// Swift Testing finds the test of an issue in task-local values. So this keeps a task that has inherited them.
final class RunningTest: Sendable {
    let id: TestID
    private let jobs: AsyncStream<@Sendable () -> Void>.Continuation

    /// The test that the calling code belongs to, if there is one.
    init?() {
        guard let id = TestID.current else { return nil }
        let (stream, jobs) = AsyncStream<@Sendable () -> Void>.makeStream()
        self.id = id
        self.jobs = jobs
        Task(priority: .userInitiated) { for await job in stream { job() } }
    }

    deinit { jobs.finish() }

    /// Calls `done` once the failure is recorded, so that a test which waits for its request is still running then.
    func fail(_ message: String, then done: @escaping @Sendable () -> Void) {
        let record: @Sendable () -> Void = { [id] in
            // XCTest may have gone on to its next test.
            if TestID.current?.name == id.name { TestFramework.linked.value?.failCurrentTest(message) }
            done()
        }
        if TestID.current?.name == id.name { record() } else { jobs.yield(record) }
    }
}
#endif
