import SeedbedControl
import SeedbedCore

/// What was written when traffic was saved as a stub file.
public struct Recording: Sendable, CustomStringConvertible {
    /// What to do if the file exists.
    public struct IfExists: Sendable, Hashable {
        private let name: String

        /// Throw, and leave the file as it is.
        public static let fail: IfExists = IfExists(name: "fail")
        /// Replace the file.
        public static let replace: IfExists = IfExists(name: "replace")
        /// Add the routes that the file lacks, and leave its text as it is.
        public static let append: IfExists = IfExists(name: "append")
    }

    /// The stub file.
    let path: String
    /// How many stubs were written.
    package let stubCount: Int
    /// The places that a secret was taken from, such as `header Authorization`.
    public let redacted: [String]
    /// What was left out, and why.
    public let warnings: [String]

    /// All of it, in a few lines.
    public var description: String { (warnings.map { printable($0) } + [summary]).joined(separator: "\n") }

    package var summary: String {
        let secrets = redacted.isEmpty ? "Nothing was redacted." : "Redacted: \(redacted.joined(separator: ", "))."
        return printable("Wrote \(counted(stubCount, "stub")) to \(path). \(secrets)")
    }
}

extension StubNetwork {
    /// Saves the journal's requests that reached the real network as a stub file, without their secrets.
    ///
    /// Requests reach the network only where `unmatched` is `network`. What was redacted goes to standard error too.
    ///
    /// - Parameters:
    ///   - path: The stub file. A relative path is taken from the folder of the calling source file.
    ///   - ifExists: What to do if the file exists.
    ///   - redaction: Which names hold secrets.
    ///   - file: The calling source file.
    ///   - line: The line to show a failure at.
    /// - Returns: What was written.
    /// - Throws: A `SeedbedError` if there is nothing to save or the file cannot be written. It is then unchanged.
    @discardableResult
    public func saveRecording(
        to path: String, ifExists: Recording.IfExists = .fail, redaction: Redaction = Redaction(),
        file: StaticString = #filePath, line: UInt = #line
    ) throws -> Recording {
        let entries = try wholeJournal(to: "save a recording", at: CallSite(file, line)).filter(\.reachedNetwork)
        guard !entries.isEmpty else {
            let cause = peer.read(\.attachmentProblem) ?? "Use Stubs(unmatched: .network), and save after the requests."
            throw SeedbedError.invalid("Nothing was recorded, since no request reached the network. \(cause)")
        }
        let recording = try RecordingFile(outputPath(path, beside: file), ifExists: ifExists).save(
            entries, redaction: redaction)
        warn(recording.description)
        return recording
    }

    /// Writes the journal as HAR 1.2, without its secrets, for a browser's developer tools or a proxy to open.
    ///
    /// A file that is there is replaced. A relative path is taken from the folder of the calling source file.
    public func exportHAR(
        to path: String, redaction: Redaction = Redaction(), relativeTo source: StaticString = #filePath
    ) throws {
        let (entries, dropped) = engine.history
        let text = HARWriter.text(of: entries, dropped: dropped, redactor: Redactor(redaction))
        try writeFile(text, to: outputPath(path, beside: source), replacing: true)
    }

    private func outputPath(_ path: String, beside source: StaticString) -> String {
        path.hasPrefix("/") ? path : folder(of: "\(source)") + "/" + path
    }
}
