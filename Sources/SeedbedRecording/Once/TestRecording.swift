import SeedbedChecks
import SeedbedEngine
import SeedbedReports

/// The file of `Stubs(recording:)`. It decides whether a test replays or records.
package struct TestRecording: RecordableSource {
    /// A value of `SEEDBED_RECORD`.
    enum Mode: String, CaseIterable {
        case missing
        case new
        case all
    }

    let path: String
    let redaction: Redaction
    let ignored: [String]
    let site: CallSite
    private let setting: @Sendable () -> String?

    /// - Parameter setting: Gives the value of `SEEDBED_RECORD`.
    package init(
        _ path: String, redaction: Redaction, ignored: [String], site: CallSite,
        setting: @escaping @Sendable () -> String?
    ) {
        self.setting = setting
        self.path = path
        self.redaction = redaction
        self.ignored = ignored
        self.site = site
    }

    package func open() throws -> (stubs: Stubs, recorder: (any Recorder)?) {
        let (mode, content) = (try self.mode(), try self.content())
        guard let mode else {
            guard content != nil else {
                throw SeedbedError.invalid(
                    "There is no recording at \(path). To make it from the real server, run the test once with "
                        + "\(Setting.record)=missing.")
            }
            return (try stubs(), nil)
        }
        let log = RecordingLog(of: path)
        // A file that another test of this run has begun is not finished: it lacks this test's requests.
        let isShared = content != nil && mode != .new && log.hasOtherWriter
        if content != nil, mode == .missing, !isShared { return (try stubs(), nil) }
        try requireRecording(content)
        let recorder = TestRecorder(self, log: log, replacing: mode == .all && !isShared ? content : nil)
        return (content != nil && mode == .new ? try stubs() : Stubs(), recorder)
    }

    package func replay() throws -> Stubs {
        let (stubs, recorder) = try open()
        guard recorder == nil else {
            throw SeedbedError.invalid(
                "\(path) cannot be recorded here, as \(Setting.record) asks. Record it in a scope or a live test.")
        }
        return stubs
    }

    /// `nil` if there is no file, or an empty one.
    func content() throws -> Data? {
        guard FileManager.default.fileExists(atPath: path), case let data = try readFile(at: path) else { return nil }
        return data.allSatisfy(\.isSpace) ? nil : data
    }

    /// Throws if there is a file that does not say that it was recorded. One that is damaged further down passes.
    func requireRecording(_ content: Data?) throws {
        guard let content else { return }
        var isRecorded = false
        try? JSONReader.read(utf8Text(of: content, name: path), name: nil, lenient: true) { json in
            try json.object { key, _ in
                if key == "recorded" { isRecorded = try json.bool() } else { try json.skipUnchecked() }
            }
        }
        guard isRecorded else {
            throw SeedbedError(
                .writeFailed,
                "\(path) is no recording, as it lacks \"recorded\": true, so nothing is recorded into it. Name another "
                    + "file, or delete this one.")
        }
    }

    private func stubs() throws -> Stubs { try Stubs(file: path) }

    private func mode() throws -> Mode? {
        guard let text = setting()?.trimmed, !text.isEmpty else { return nil }
        guard let mode = Mode(rawValue: text.lowercased()) else {
            throw SeedbedError.invalid(
                "\(Setting.record) is \(quoted(text)); write missing, new or all, or leave it unset to replay.")
        }
        return mode
    }
}
