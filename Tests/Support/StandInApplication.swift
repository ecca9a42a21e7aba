import SeedbedHost

/// Stands in for `XCUIApplication`, with the probe as its app.
@MainActor
package final class StandInApplication: LaunchTarget {
    package var launchArguments: [String] = []
    package var launchEnvironment: [String: String] = [:]

    package init() {}

    package var launcher: Launcher { .probe(arguments: launchArguments, environment: launchEnvironment) }

}

extension Launcher {
    /// Blocks the thread until the app has ended, as XCUITest's calls do, and returns its output.
    package func runBlocking(input: String = "") throws -> String {
        let (launcher, result, done) = (
            self, Locked<Result<String, any Error>>(.success("")), DispatchSemaphore(value: 0)
        )
        Task.detached {
            result.exchange(await Task { try await launcher.run(input: input).output }.result)
            done.signal()
        }
        done.wait()
        return try result.value.get()
    }
}
