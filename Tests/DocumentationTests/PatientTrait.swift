import SeedbedTesting
import TestSupport

/// Gives a sample's waits all the time that they need. Its app runs on the pool of tasks, behind the other tests.
struct PatientTrait: TestTrait, SuiteTrait, TestScoping {
    var isRecursive: Bool { true }

    func provideScope(for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void)
        async throws
    {
        try await Waiting.$leastTimeout.withValue(patience, operation: function)
    }
}
