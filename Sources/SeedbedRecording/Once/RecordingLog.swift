import SeedbedChecks
import SeedbedEngine
import SeedbedIO

/// Knows which tests of this run have recorded into a file, so that a later one adds to it and replaces nothing.
///
/// `swift test` runs its tests in several processes, so this is a small file in the temporary folder.
struct RecordingLog: Sendable {
    private struct Content: Codable {
        var run: String
        var date: Date
        var tests: Set<String>
    }

    /// The same in each process that one `swift test` starts, and otherwise that of this process alone.
    private static let run =
        ["swift-test", "swift-package"].contains(parentProcessName()) ? "\(getppid())" : "\(UUID())"
    /// A process's number is used again in time.
    private static let lifetime: TimeInterval = 3600

    private let path: String
    private let test = Reporter.runningTest.map { "\($0)" } ?? "\(UUID())"

    init(of recording: String) {
        let name = URL(fileURLWithPath: recording).standardized.path
        path = NSTemporaryDirectory() + "/Seedbed-recorded-\(getuid())-\(Data(name.utf8).checksum)"
    }

    var hasOtherWriter: Bool { tests.contains { $0 != test } }

    /// Call it under the recording's lock.
    func noteWriter() {
        do {
            let content = Content(run: Self.run, date: Date(), tests: tests.union([test]))
            try writeFile(JSONEncoder().encode(content), to: path, replacing: true, isDurable: false)
        } catch {
            warn("Record only one test into each file, as the list of their writers cannot be kept: \(error)")
        }
    }

    private var tests: Set<String> {
        guard let content = try? JSONDecoder().decode(Content.self, from: readFile(at: path)), content.run == Self.run,
            -content.date.timeIntervalSinceNow < Self.lifetime
        else { return [] }
        return content.tests
    }
}
