import SeedbedChecks
import SeedbedEngine
import SeedbedIO
import SeedbedReports

extension Stubs {
    /// Replays a recording, or makes it if `SEEDBED_RECORD` says so.
    ///
    /// ```swift
    /// try await withStubs(Stubs(recording: "flow.json")) { try await signIn() }
    /// ```
    ///
    /// | `SEEDBED_RECORD` | With no file | With a file |
    /// |---|---|---|
    /// | Not set | The test fails | Replays |
    /// | `missing` | Records | Replays |
    /// | `new` | Records | Replays, and adds the requests that it does not answer |
    /// | `all` | Records | Records afresh |
    ///
    /// A run that records fails, and says what it wrote. A test that has failed writes nothing. Other stubs beside the
    /// recording go first, and are not recorded. The file is read each time that the stubs are used, and a mistake is
    /// thrown there. See <doc:RecordingTraffic>.
    ///
    /// - Parameters:
    ///   - path: The stub file. A relative path is taken from the folder of the calling source file.
    ///   - redaction: Which names hold secrets.
    ///   - ignored: Further names whose values are new on each run, so that a replay takes any.
    ///   - file: The calling source file.
    ///   - line: The line to show what was written at.
    public init(
        recording path: String, redaction: Redaction = Redaction(), ignoring ignored: [String] = [],
        file: StaticString = #filePath, line: UInt = #line
    ) {
        let site = CallSite(file, line)
        let recording = TestRecording(
            outputPath(path, beside: file), redaction: redaction, ignored: ignored, site: site
        ) {
            ProcessInfo.processInfo.environment[Setting.record]
        }
        self.init(recording)
    }

    package init(_ recording: TestRecording) {
        self.init(unmatched: .fail)
        recordings = [(recording, allowsExtraQuery: false)]
    }
}
