#if HAS_ENGINE && canImport(Darwin)
import Seedbed
import SeedbedCore

/// Swift's two initializers of `URLSession` are Objective-C class methods, whose implementations are replaced.
enum SessionHooks {
    static let limit = "This system makes sessions in a way that Seedbed does not know"

    static func install(shared seeded: AnyClass) {
        // The shared session must exist before the hooks, or it would be tied to the scope that first uses it.
        _ = URLSession.shared
        _ = URLProtocol.registerClass(seeded)
        hookPlainFactory()
        hookDelegateFactory()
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
