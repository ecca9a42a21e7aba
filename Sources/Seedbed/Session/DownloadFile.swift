import SeedbedEngine

/// The temporary file of a download.
package enum DownloadFile {
    static func newURL() -> URL {
        FileManager.default.temporaryDirectory.appendingPathComponent("Seedbed-\(UUID().uuidString).tmp")
    }
}

#if HAS_ENGINE
extension DownloadFile {
    static func write(_ body: Data, of response: URLResponse?) throws -> URL {
        let file = newURL()
        do {
            try body.write(to: file)
        } catch {
            try? FileManager.default.removeItem(at: file)
            throw URLError(code: NSURLErrorCannotWriteToFile, url: response?.url, message: "\(error)")
        }
        return file
    }

    /// Adapts a download's handler to a body in memory. As with Foundation, the file goes when the handler returns.
    package static func writing(
        for handler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    ) -> @Sendable (Data?, URLResponse?, (any Error)?) -> Void {
        { data, response, error in
            guard let data, error == nil else { return handler(nil, response, error) }
            do {
                let file = try write(data, of: response)
                handler(file, response, nil)
                try? FileManager.default.removeItem(at: file)
            } catch {
                handler(nil, response, error)
            }
        }
    }
}
#endif
