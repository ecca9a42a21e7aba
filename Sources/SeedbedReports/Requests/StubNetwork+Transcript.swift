import SeedbedChecks
import SeedbedEngine

extension StubNetwork {
    /// Each request so far as text: its method and URL, the app's headers, and its body.
    ///
    /// ```swift
    /// #expect(network.transcript == """
    ///     POST https://api.example.com/login
    ///       Content-Type: application/json
    ///
    ///       {
    ///         "name": "ann",
    ///         "password": "<secret>"
    ///       }
    ///     """)
    /// ```
    ///
    /// It is the same on each run. A secret or a fresh value is a placeholder such as `<secret>`, `<time>` or `<uuid>`,
    /// by the rules of a recording. JSON's keys, headers, query parameters and form fields are sorted by name. A URL and
    /// a form keep the spelling in which they were sent, so a raw `+` shows.
    public var transcript: String { transcript() }

    /// The transcript, with options.
    ///
    /// - Parameters:
    ///   - sorted: Whether the requests are sorted by their text, for an app that sends several at once.
    ///   - redaction: Which names hold secrets.
    ///   - ignored: Further names whose values are new on each run. They show as `<ignored>`.
    ///   - kept: Names whose values only look fresh, such as a birthday, and are to be shown.
    /// - Returns: The text, with no line break at its end.
    public func transcript(
        sorted: Bool = false, redaction: Redaction = Redaction(), ignoring ignored: [String] = [],
        keeping kept: [String] = []
    )
        -> String
    {
        let (journal, dropped) = engine.history
        let entries = Redactor(redaction).redacted(journal)
        let steady = SteadyTraffic(entries, ignoring: ignored, keeping: kept, isRedacted: true)
        let texts = entries.indices.map {
            TranscriptEntry(
                entries[$0], sent: journal[$0].request, at: $0, in: steady, isAtServer: engine.ignoresOrigin
            ).text
        }
        let lack = dropped == 0 ? [] : ["(The journal has dropped \(counted(dropped, "earlier request")).)"]
        return (lack + (sorted ? texts.sorted() : texts)).joined(separator: "\n\n")
    }
}
