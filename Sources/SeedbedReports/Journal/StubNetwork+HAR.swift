import SeedbedChecks
import SeedbedEngine
import SeedbedIO

extension StubNetwork {
    /// Writes the journal as HAR 1.2, without its secrets, for a browser's developer tools or a proxy to open.
    ///
    /// It replaces an empty file or an earlier export, and throws for any other file unless `force` is set. A relative
    /// path is taken from the folder of the calling source file.
    ///
    /// ```swift
    /// try network.exportHAR(to: "traffic.har")
    /// ```
    public func exportHAR(
        to path: String, redaction: Redaction = Redaction(), force: Bool = false,
        relativeTo source: StaticString = #filePath
    ) throws {
        let output = try OutputFile(outputPath(path, beside: source), for: HARWriter.kind, force: force)
        let (entries, dropped) = engine.history
        try output.write(HARWriter.text(of: entries, dropped: dropped, redactor: Redactor(redaction)))
    }
}
