import SeedbedCore

/// The temporary file of a download.
package enum DownloadFile {
    static func newURL() -> URL {
        FileManager.default.temporaryDirectory.appendingPathComponent("Seedbed-\(UUID()).tmp")
    }

    /// Adapts a download's handler to a body in memory. As with Foundation, the file goes when the handler returns.
    package static func writing(
        for handler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    ) -> @Sendable (Data?, URLResponse?, (any Error)?) -> Void {
        { data, response, error in
            guard let data, error == nil else { return handler(nil, response, error) }
            let file = newURL()
            defer { try? FileManager.default.removeItem(at: file) }
            do {
                try data.write(to: file)
            } catch {
                return handler(
                    nil, response, URLError(code: NSURLErrorCannotWriteToFile, url: response?.url, message: "\(error)"))
            }
            handler(file, response, nil)
        }
    }
}
