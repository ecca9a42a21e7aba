import SeedbedCore

/// The temporary file of a download.
package enum DownloadFile {
    static func newURL() -> URL {
        FileManager.default.temporaryDirectory.appendingPathComponent("Seedbed-\(UUID()).tmp")
    }

    /// Adapts a handler that wants its file to last. A session may remove its own once the handler returns.
    static func keeping(for handler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void)
        -> @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    {
        { file, response, error in
            guard let file else { return handler(nil, response, error) }
            let kept = newURL()
            do {
                try FileManager.default.moveItem(at: file, to: kept)
            } catch {
                return handler(nil, response, error)
            }
            handler(kept, response, error)
        }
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
