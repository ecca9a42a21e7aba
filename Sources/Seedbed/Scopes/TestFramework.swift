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
#endif
