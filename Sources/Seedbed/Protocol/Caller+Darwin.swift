#if HAS_ENGINE && canImport(Darwin)
import SeedbedEngine

// Foundation runs a protocol on a thread of its own, which no task-local value reaches. But `resume()` runs in the
// caller's task, so a hook there leaves the caller with the session's task. Without that hook the caller is unknown.
extension Caller {
    private final class Box: Sendable {
        let caller = Caller()
    }

    /// Any address of its own serves as the key of an associated object.
    private static var key: UnsafeRawPointer { unsafeBitCast(Box.self, to: UnsafeRawPointer.self) }

    /// Keeps the current task as the caller of `task`. Resuming it again after a pause changes nothing.
    package static func noteResuming(_ task: URLSessionTask) {
        guard objc_getAssociatedObject(task, key) == nil else { return }
        objc_setAssociatedObject(task, key, Box(), .OBJC_ASSOCIATION_RETAIN)
    }

    /// Who has resumed `task`.
    static func resuming(_ task: URLSessionTask?) -> Caller {
        task.flatMap { objc_getAssociatedObject($0, key) as? Box }?.caller ?? .unknown
    }

    /// Whether a protocol meets its request inside `resume()`, and not some time later.
    package static var isPresentWhenRequestStarts: Bool { false }
}
#endif
