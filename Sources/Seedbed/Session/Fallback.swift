#if HAS_ENGINE
import SeedbedEngine

/// The real session behind a `SeededURLSession`.
struct Fallback: Sendable {
    private static let sharedQueue: OperationQueue = {
        let queue = OperationQueue()
        queue.name = "Seedbed.completions"
        queue.maxConcurrentOperationCount = 1
        return queue
    }()

    /// `nil` for `URLSession.shared`.
    private let given: (any URLSessionProtocol)?
    /// The app's session, if it is Foundation's.
    let concrete: URLSession?
    let settings: SessionSettings

    init(_ session: (any URLSessionProtocol)?) {
        if let seeded = session as? SeededURLSession {
            self = seeded.fallback
        } else {
            given = session
            concrete = session as? URLSession
            settings = concrete.map { SessionSettings($0.configuration) } ?? .shared
        }
    }

    var session: any URLSessionProtocol { given ?? URLSession.shared }

    /// Where completion handlers run.
    var queue: OperationQueue { concrete?.delegateQueue ?? Self.sharedQueue }
}
#endif
