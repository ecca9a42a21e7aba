import SeedbedChecks
import SeedbedEngine
import SeedbedIO

extension StubNetwork {
    /// Writes the traffic page: one HTML file that shows the journal and the unused stubs, without secrets.
    ///
    /// It replaces an empty file or an earlier page, and throws for any other file unless `force` is set. A relative
    /// path is taken from the folder of the calling source file.
    ///
    /// ```swift
    /// try network.exportPage(to: "/tmp/checkout.html")
    /// ```
    ///
    /// ### Keys
    ///
    /// - Arrows, `j`, `k`, Page Up, Page Down, Home, End: move through the list.
    /// - `n`: go to the next miss.
    /// - `/`: filter by method, URL, status, error or stub. All words must be found, and `-word` excludes.
    ///
    /// ### Copy as stub
    ///
    /// The page gives Swift that answers the chosen request, or JSON to put in a file's `stubs`.
    ///
    /// - A redacted value in the URL, a GraphQL document or a socket's message: a wildcard.
    /// - A miss: an empty object or an empty socket, to fill in.
    /// - A GraphQL operation: a condition on its name, or else on its document or persisted hash.
    /// - A GraphQL batch: the same for each operation, but only `operationName` counts as a name.
    /// - A 206, 416 or 304: a condition on the `Range` or the validator.
    /// - JSON: the same without its white space.
    /// - A body that is past the <doc:Limits>, or was left out for a secret: a `file` to fill in.
    /// - An event stream: a chunk for each event.
    /// - An answer that was cut, or left open: what had come, and then the error or `hang`.
    /// - A socket: its protocol, greeting and close, and the first reply to each message. A JSON message may have its
    ///   keys in any order.
    ///
    /// It leaves out delays, other conditions and a socket's dropped connection, and in Swift the reason of a reply's
    /// close. For a whole session, make a recording. Edit a copied stub in these cases:
    ///
    /// - A secret of digits only was replaced by other digits, which the page cannot tell from a real value.
    /// - A redacted `application/graphql` body without a name, or a binary message that is not JSON, keeps its
    ///   placeholder.
    /// - A server's redirect keeps its host, and a client follows it there unless the server stands in for that origin.
    public func exportPage(
        to path: String, redaction: Redaction = Redaction(), force: Bool = false,
        relativeTo source: StaticString = #filePath
    ) throws {
        let output = try OutputFile(outputPath(path, beside: source), for: TrafficPage.kind, force: force)
        try output.write(TrafficPage(title: fileName(of: "\(source)")).html(of: self, redaction: redaction))
    }
}
