import SeedbedHost

/// What a task's completion handler was called with, each time.
package final class Completions: Sendable {
    private let calls = Monitor<[String]>([])

    package init() {}

    package var all: [String] { calls.read { $0 } }

    @Sendable package func add(_ data: Data?, _ response: URLResponse?, _ error: (any Error)?) {
        calls.update {
            $0.append((error as? URLError).map { ErrorNames.name(of: $0.errorCode) } ?? String(lossy: data ?? Data()))
        }
    }

    package func wait(for count: Int = 1) async -> [String] {
        await calls.wait(timeout: patience) { $0.count >= count ? $0 : nil } ?? []
    }
}
