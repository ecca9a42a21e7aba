#if HAS_ENGINE && !canImport(Darwin)
import SeedbedEngine

/// What Foundation on Linux knows of a task and tells no protocol.
///
/// These are private names, read through a `Mirror` and never written. Where one is gone, the answer is the one that
/// is safe without it. A `Mirror` is slow, so an ordinary request must not come here.
struct TaskInternals {
    let task: URLSessionTask

    var session: URLSession? { Self.property("session", of: task) as? URLSession }

    /// Whether the body goes to a delegate, and not to a completion handler. Ask only on the session's queue.
    var deliversToDelegate: Bool {
        guard let session, let registry = Self.property("taskRegistry", of: session),
            let behaviours = Self.property("behaviours", of: registry) as? any ByTaskIdentifier,
            let behaviour = behaviours.value(for: task.taskIdentifier)
        else { return false }
        // Each other case holds a handler, and describing that would be slow.
        return Mirror(reflecting: behaviour).children.isEmpty && "\(behaviour)" == "callDelegate"
    }

    /// The body of an upload task.
    var uploadBody: RequestBody {
        guard let optional = Self.property("knownBody", of: task) else { return .hidden }
        guard let body = Mirror(reflecting: optional).children.first?.value else { return bodyFromDelegate }
        switch Mirror(reflecting: body).children.first?.value {
        case let data as DispatchData: return .data(Data(copying: data))
        case let file as URL: return .file(file)
        default: return .hidden
        }
    }

    /// A task made with `uploadTask(withStreamedRequest:)` gets its body from the delegate.
    private var bodyFromDelegate: RequestBody {
        guard let session, let delegate = task.delegate else { return .hidden }
        return .stream { [task] in
            let stream = Locked<InputStream?>(nil)
            let answered = DispatchSemaphore(value: 0)
            session.delegateQueue.addOperation {
                delegate.urlSession(session, task: task) { (given: InputStream?) in
                    stream.exchange(given)
                    answered.signal()
                }
            }
            _ = answered.wait(timeout: .now().adding(seconds: session.configuration.timeoutIntervalForRequest))
            return stream.value
        }
    }

    private static func property(_ name: String, of object: Any) -> Any? {
        let mirrors = sequence(first: Mirror(reflecting: object), next: \.superclassMirror)
        return mirrors.lazy.compactMap { $0.descendant(name) }.first
    }
}

/// Looks into a dictionary whose value type is private, without the copy that a cast to `[Int: Any]` would make.
private protocol ByTaskIdentifier {
    func value(for identifier: Int) -> Any?
}

extension Dictionary: ByTaskIdentifier where Key == Int {
    fileprivate func value(for identifier: Int) -> Any? { self[identifier] }
}

extension Data {
    /// `Data(_:)` would go byte by byte.
    fileprivate init(copying data: DispatchData) {
        self.init(count: data.count)
        withUnsafeMutableBytes { (bytes: UnsafeMutableRawBufferPointer) in
            _ = data.copyBytes(to: bytes.bindMemory(to: UInt8.self))
        }
    }
}
#endif
