import SeedbedChecks
import SeedbedEngine

/// Records one test into a file, which other tests may be recording into as well.
final class TestRecorder: Recorder {
    let name: String
    private let recording: TestRecording
    private let log: RecordingLog
    /// What the file held when the test began, if that is to give way.
    private let outdated: Data?
    private let entries = Locked<[JournalEntry]>([])

    init(_ recording: TestRecording, log: RecordingLog, replacing outdated: Data?) {
        name = printable("the recorder of \(fileName(of: recording.path)) (\(recording.site))")
        self.recording = recording
        self.log = log
        self.outdated = outdated
    }

    func take(_ entry: JournalEntry) { entries.withLock { $0.append(entry) } }

    func finish(testHasFailed: Bool) -> Failure? {
        let entries = entries.exchange([]).sorted { $0.number < $1.number }
        guard !entries.isEmpty else { return nil }
        let refusal = Self.refusedPlaceholder(among: entries) ?? Self.lackOfAnswers(among: entries)
        guard !testHasFailed, refusal == nil else {
            let cause = refusal ?? "the test has failed."
            let message = "Nothing was written to \(recording.path), as \(cause)"
            return Failure(message: printable(message), site: recording.site, isWarning: testHasFailed)
        }
        do {
            let summary = try save(entries)
            let message =
                "Recorded \(counted(entries.count, "request")) from the real server, so this run fails. Run the test "
                + "again without \(Setting.record).\n\(summary)"
            return Failure(message: message, site: recording.site)
        } catch {
            return Failure(message: "The recording was not saved: \(error)", site: recording.site)
        }
    }

    /// Returns what was written.
    private func save(_ entries: [JournalEntry]) throws -> String {
        let path = recording.path
        try FileManager.default.createDirectory(atPath: folder(of: path), withIntermediateDirectories: true)
        return try withFolderLock(at: path) {
            let content = try recording.content()
            try recording.requireRecording(content)
            // If the file has changed, another test has recorded into it meanwhile.
            let replaces = content == nil || content == outdated && !log.hasOtherWriter
            let file = try RecordingFile(
                path, ifExists: replaces ? .replace : .append, ignoring: recording.ignored, holdsLock: true)
            let earlier = replaces && content != nil ? (try? Stubs(file: path))?.all.count : nil
            let saved = try file.save(entries, redaction: recording.redaction)
            log.noteWriter()
            return saved.description
                + (earlier.map { "\nThey replace the \(counted($0, "stub")) that the file had." } ?? "")
        }
    }

    private static func lackOfAnswers(among entries: [JournalEntry]) -> String? {
        guard entries.allSatisfy({ (try? Exchange(recording: $0)) == nil }) else { return nil }
        return "no request got a whole answer. Check that the server is running: \(entries[0])."
    }

    /// Under `new`, the app may have a placeholder from the replay where the real server wants a token.
    private static func refusedPlaceholder(among entries: [JournalEntry]) -> String? {
        let refused = entries.first { entry in
            [401, 403].contains(entry.status)
                && ([entry.request.url] + entry.request.headers.values).contains(where: Placeholder.occurs)
        }
        return refused.map {
            "the real server refused \($0.request), which had a placeholder from the replay for its secret. Record the "
                + "whole test again with \(Setting.record)=all."
        }
    }
}
