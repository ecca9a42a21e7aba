#if HAS_ENGINE
import SeedbedEngine

/// Tells one running test from the others.
package struct TestID: Sendable, Equatable {
    let name: String
    /// Tells apart the cases of a parameterized test, which have one name and run side by side.
    let task: Int?

    package init(name: String, task: Int? = nil) {
        self.name = name
        self.task = task
    }

    /// The test that the calling code belongs to.
    static var current: TestID? { TestFramework.linked.value?.currentTest() }
}

/// What this module needs of a test framework, which it must not link. The test's side provides it.
package struct TestFramework: Sendable {
    /// `nil` in a process that runs no tests, and in a host app until its tests are loaded.
    package static let linked = Locked<TestFramework?>(nil)

    let currentTest: @Sendable () -> TestID?
    let failCurrentTest: @Sendable (String) -> Void

    package init(currentTest: @escaping @Sendable () -> TestID?, failCurrentTest: @escaping @Sendable (String) -> Void)
    {
        self.currentTest = currentTest
        self.failCurrentTest = failCurrentTest
    }
}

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
