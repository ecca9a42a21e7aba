import SeedbedChecks
import SeedbedEngine
import SeedbedIO
import SeedbedReports

/// What was written when traffic was saved as a stub file.
///
/// ```swift
/// let recording = try network.saveRecording(to: "feed.json")
/// #expect(recording.redacted.contains("header Authorization"))
/// ```
///
/// ### What replays
///
/// A request is the same as a recorded one if it has the same method, URL, body, file names and contents of an upload,
/// `Range`, and the headers that `Vary` names. A 304 answers only a request with its validator, and a plain request
/// gets the body.
///
/// These values are fresh, so a replay takes any:
///
/// - A time: ISO 8601 or an HTTP date. A count since 1970, or since 2001 as `JSONEncoder` writes, under a name such as
///   `ts` or within two days of the recording. A date with no time of day is not fresh.
/// - A UUID: its form, unless an earlier response gave it. One that the app posted first stays fresh.
/// - A cache buster: a name such as `_`, `cb` or `rand`.
/// - A signature or a nonce: a name such as `X-Amz-Signature`, `nonce`, `code_challenge`, or OAuth's `state`.
/// - A secret: the rules of ``Redaction``.
///
/// A fresh value may stand in the path, the query, a form, JSON or XML. An answer that repeats one replays as recorded,
/// except that a redirect gives back the `state` of the new request. A fresh secret cannot pick an answer, since it is
/// not in the file. One that an earlier response gave can, as the app sends its placeholder back. Where requests with
/// different answers differ only in a redacted value, a warning suggests `--keep`.
///
/// Of the headers in `Vary`, `Accept-Encoding` never counts. Those that a browser or a session sets by itself, such as
/// `User-Agent`, `Origin`, `Cookie` and `Authorization`, count only where they and the answers differ in the recording.
///
/// An event stream has a chunk for each event. One that the app left stays open, and one that the server cut ends in
/// its error. A WebSocket becomes a `socket` stub, in which the server's messages reply to the app's last one. A
/// redirect replays as a redirect. Any other request that got no whole answer is left out with a warning. A request
/// whose body or answer was left out for a secret in it is named too, and fails on replay with that reason.
///
/// ### The file
///
/// It is an ordinary stub file with `"unmatched": "fail"`. Writers take turns, and one that is killed leaves the old
/// file whole. Routes and headers are sorted, and headers such as `Date`, request ids and rate limits are dropped, as
/// is a cookie's expiry. `ETag` and `Last-Modified` stay.
///
/// A recording also tells bodies apart with `textLike`, `uploads` and `fieldCount` (<doc:StubFileFormat>). Delete a
/// `fieldCount` to admit further fields.
///
/// JSON of up to 32 KiB stands in the file, indented, and replays as equal JSON without white space. After the first
/// 4 MiB, nothing is indented. Larger and binary bodies go byte for byte into the folder `feed.bodies`, named after
/// their content. Past 16 MiB of request bodies in all, a JSON request with no fresh value is known by a checksum, for
/// which the order of keys does not matter. A body file that is no longer used is named in a warning, and never
/// removed.
///
/// ### Replaying a HAR file
///
/// - `Content-Encoding` over a decoded body: dropped, with the length recomputed.
/// - A body in gzip or deflate, also as Polly's list of hexadecimal or base64 pieces: decoded.
/// - A 304 with its cached body: a 304 for the validator, and a 200 for a plain request.
/// - `_webSocketMessages`: a `socket` stub.
/// - `*` or `{` in a URL: literal.
/// - No response, a status of 0 or -1, or `_failureText` and no body: skipped, with a warning that names the entry.
/// - A body that was not saved, is cut, or is still in Brotli: its requests fail with that reason.
/// - Such an entry, or another that was aborted, counts only if no whole entry has the same request.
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
    /// The places where a request may have any value on replay, such as `query item _ (a cache buster)`.
    public let wildcards: [String]
    /// What was left out, and why.
    public let warnings: [String]

    /// All of it, in a few lines.
    public var description: String { (warnings.map { printable($0) } + [summary]).joined(separator: "\n") }

    package var summary: String {
        let secrets = redacted.isEmpty ? "Nothing was redacted." : "Redacted: \(redacted.joined(separator: ", "))."
        var lines = ["Wrote \(counted(stubCount, "stub")) to \(path). \(secrets)"]
        if !wildcards.isEmpty { lines.append("Wildcards: \(wildcards.joined(separator: ", ")).") }
        return lines.map { printable($0) }.joined(separator: "\n")
    }
}

extension StubNetwork {
    /// Saves the journal's requests that reached the real network as a stub file, without their secrets.
    ///
    /// Requests reach the network only where `unmatched` is `network`. What was redacted goes to standard error too.
    ///
    /// ```swift
    /// try network.saveRecording(to: "feed.json", ifExists: .replace, ignoring: ["deviceName"])
    /// ```
    ///
    /// - Parameters:
    ///   - path: The stub file. A relative path is taken from the folder of the calling source file.
    ///   - ifExists: What to do if the file exists.
    ///   - redaction: Which names hold secrets.
    ///   - ignored: Further names whose values are new on each run, so that a replay takes any.
    ///   - timing: Whether each answer keeps the delays that it had.
    ///   - file: The calling source file.
    ///   - line: The line to show a failure at.
    /// - Returns: What was written.
    /// - Throws: A `SeedbedError` if there is nothing to save or the file cannot be written. It is then unchanged.
    @discardableResult
    public func saveRecording(
        to path: String, ifExists: Recording.IfExists = .fail, redaction: Redaction = Redaction(),
        ignoring ignored: [String] = [], timing: Bool = false, file: StaticString = #filePath, line: UInt = #line
    ) throws -> Recording {
        let entries = try wholeJournal(to: "save a recording", at: CallSite(file, line)).filter(\.reachedNetwork)
        guard !entries.isEmpty else {
            let cause = peer.read(\.attachmentProblem) ?? "Use Stubs(unmatched: .network), and save after the requests."
            throw SeedbedError.invalid("Nothing was recorded, since no request reached the network. \(cause)")
        }
        let output = try RecordingFile(
            outputPath(path, beside: file), ifExists: ifExists, ignoring: ignored, timing: timing)
        let recording = try output.save(entries, redaction: redaction)
        warn(recording.description)
        return recording
    }
}
