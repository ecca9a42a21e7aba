#if HAS_ENGINE && canImport(Darwin)
import Seedbed
import SeedbedEngine

/// Swift's two initializers of `URLSession` are Objective-C class methods, whose implementations are replaced. So is
/// a task's `resume`, the last call that runs in the caller's task.
enum SessionHooks {
    static let limit = "This system makes sessions in a way that Seedbed does not know"

    static func install() {
        // The shared session must exist before the hooks, or it would be tied to the scope that first uses it.
        _ = URLSession.shared
        hookPlainFactory()
        hookDelegateFactory()
        hookResume()
    }

    /// Tasks are instances of private subclasses, so the method is looked up from a task that is never resumed.
    private static func hookResume() {
        typealias Resume = @convention(c) (AnyObject, Selector) -> Void
        let selector = NSSelectorFromString("resume")
        let sample: URLSessionTask = URLSession.shared.dataTask(with: URL(fileURLWithPath: "/"))
        defer { sample.cancel() }
        guard let method = class_getInstanceMethod(type(of: sample), selector) else { return }
        let original = unsafeBitCast(method_getImplementation(method), to: Resume.self)
        let hook: @convention(block) (URLSessionTask) -> Void = { task in
            Caller.noteResuming(task)
            original(task, selector)
        }
        _ = method_setImplementation(method, imp_implementationWithBlock(hook))
    }

    private static func hookPlainFactory() {
        typealias Factory = @convention(c) (AnyObject, Selector, URLSessionConfiguration) -> URLSession
        let selector = NSSelectorFromString("sessionWithConfiguration:")
        guard let method = class_getClassMethod(URLSession.self, selector) else { return }
        let original = unsafeBitCast(method_getImplementation(method), to: Factory.self)
        let hook: @convention(block) (AnyObject, URLSessionConfiguration) -> URLSession = { type, configuration in
            original(type, selector, Interception.configuration(for: configuration, delegate: nil))
        }
        _ = method_setImplementation(method, imp_implementationWithBlock(hook))
    }

    private static func hookDelegateFactory() {
        typealias Delegate = (any URLSessionDelegate)?
        typealias Factory =
            @convention(c) (AnyObject, Selector, URLSessionConfiguration, Delegate, OperationQueue?) -> URLSession
        let selector = NSSelectorFromString("sessionWithConfiguration:delegate:delegateQueue:")
        guard let method = class_getClassMethod(URLSession.self, selector) else { return }
        let original = unsafeBitCast(method_getImplementation(method), to: Factory.self)
        let hook: @convention(block) (AnyObject, URLSessionConfiguration, Delegate, OperationQueue?) -> URLSession = {
            type, configuration, delegate, queue in
            original(
                type, selector, Interception.configuration(for: configuration, delegate: delegate), delegate, queue)
        }
        _ = method_setImplementation(method, imp_implementationWithBlock(hook))
    }
}
#endif
