import SeedbedEngine

/// A redacted request, as a transcript and a `curl` command both show it.
struct ShownRequest {
    /// A session or `curl` sets these by itself.
    private static let transportHeaders = wordSet("host content-length connection transfer-encoding expect")

    let request: StubRequest
    /// The app's own headers, sorted by name.
    let headers: [Header]
    /// Why the body is not there, if the request had one.
    let reasonForNoBody: String?

    /// - Parameter entry: It has been through a `Redactor`, as every entry of the traffic page has.
    init(_ entry: JournalEntry) {
        request = entry.request
        headers = request.headers.filter { !Self.transportHeaders.contains($0.key.lowercased()) }
            .sorted { $0.key.lowercased() < $1.key.lowercased() }.map { Header($0, $1) }
        if request.isBodyHidden {
            reasonForNoBody = "the platform hides the body"
        } else {
            reasonForNoBody = entry.leftOut.flatMap { $0.requestBytes == nil ? nil : "the body \($0.cause)" }
        }
    }

    /// The URL as it goes to the server.
    var url: String { request.url.cut(at: "#").before }
}
