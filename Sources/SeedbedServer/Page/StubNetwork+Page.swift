import SeedbedControl
import SeedbedCore
import SeedbedRecording

extension StubNetwork {
    /// Writes the traffic page: one HTML file that shows the journal and the unused stubs, without secrets.
    ///
    /// A file that is there is replaced. A relative path is taken from the folder of the calling source file.
    ///
    /// ```swift
    /// try network.exportPage(to: "/tmp/checkout.html")
    /// ```
    public func exportPage(
        to path: String, redaction: Redaction = Redaction(), relativeTo source: StaticString = #filePath
    ) throws {
        let page = TrafficPage(title: fileName(of: "\(source)")).html(of: self, redaction: redaction)
        try writeFile(page, to: outputPath(path, beside: source), replacing: true)
    }
}
