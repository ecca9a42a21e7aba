#if HAS_ENGINE
/// One step of a response that is under way: from a real server, from a test's pushes, or on its way to the app.
package enum ResponseEvent: Sendable {
    /// The status and headers, with Foundation's own object if a real server sent them. The body follows as data.
    case head(Reply, real: URLResponse? = nil)
    case data(Data)
    /// The error is a `SeedbedError` if Seedbed itself fails the request, which then fails the test too.
    case end((any Error)?)

    package var isEnd: Bool { if case .end = self { true } else { false } }
    package var byteCount: Int { if case .data(let data) = self { data.count } else { 0 } }
}

extension Error {
    /// The `URLError` code that stands for this error.
    package var urlErrorCode: Int {
        (self as? URLError)?.errorCode ?? (self is SeedbedError ? NSURLErrorResourceUnavailable : NSURLErrorUnknown)
    }
}
#endif
