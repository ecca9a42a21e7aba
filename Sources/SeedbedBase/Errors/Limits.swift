#if HAS_ENGINE
/// The bounds on input. The manual's "Limits" page lists the same figures.
package enum Limits {
    /// A stub file, a HAR file, and one request or response body.
    package static let bytes = 256 << 20
    /// The headers of one message together, and one URL.
    package static let headerBytes = 64 << 10
    /// A debug build needs under 3 KiB of stack for each level, and a thread on Apple's platforms has 512 KiB.
    package static let nesting = 100
    package static let delaySeconds = 3600.0
    /// The processor time of one match of a regular expression.
    package static let patternSeconds = 0.5
    package static let redirects = 20
    package static let includeDepth = 16
    /// The entries of a request's `Content-Encoding`.
    package static let contentCodings = 4
    package static let journalEntries = 20_000

    package static func exceeded(_ what: String, size: Int? = nil, limit: Int) -> SeedbedError {
        let stated = limit >= 1 << 20 ? "\(limit >> 20) MiB" : "\(limit >> 10) KiB"
        let actual = size.map { "\($0) bytes, " } ?? ""
        return SeedbedError(.tooLarge, "\(what) is too large: \(actual)over the limit of \(stated) (\(limit) bytes)")
    }
}
#endif
