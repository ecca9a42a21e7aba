// Small forms of the helpers that a shipped app still calls, for a release build without the engine.
#if !HAS_ENGINE
/// Writes one of the library's own fixed messages to standard error.
package func warn(_ message: String) {
    let line = "Seedbed: " + message + "\n"
    _ = write(STDERR_FILENO, line, line.utf8.count)
}

/// A URL for a message. The names of secrets are not in this build, so only the host is shown.
package func masked(url: String) -> String { URL(string: url)?.host ?? "the server" }

extension URLError {
    /// The error that a session gives for `url`.
    package init(code: Int, url: URL?, message: String? = nil) {
        let info = NSMutableDictionary()
        info[NSLocalizedDescriptionKey] = message
        info[NSURLErrorFailingURLErrorKey] = url
        // On Linux the codes are an enumeration, which has no room for others.
        let known: Code? = Code(rawValue: code)
        self.init(known ?? .unknown, userInfo: info as? [String: Any] ?? [:])
    }
}
#endif
