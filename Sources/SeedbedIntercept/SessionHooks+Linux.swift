#if HAS_ENGINE && !canImport(Darwin)
import Seedbed

/// Foundation on Linux has no run-time to ask, so the linker does the work: this module defines the symbols of
/// `URLSession`'s two allocating initializers, and a program's own definition wins over a library's.
enum SessionHooks {
    static let limit = "On Linux, optimized code goes past the hook. Use a debug build"

    /// The linker has put the hooks in place.
    static func install() {}
}

/// A subclass has allocating initializers of its own, so making one does not come back to the hooks.
///
/// It adds nothing to `URLSession`, and so is as `Sendable` as that.
private final class HookedSession: URLSession, @unchecked Sendable {}

extension URLSession {
    @usableFromInline
    @_silgen_name("$s20FoundationNetworking10URLSessionC13configurationAcA0C13ConfigurationC_tcfC")
    static func hooked(configuration: __owned URLSessionConfiguration) -> URLSession {
        HookedSession(configuration: Interception.configuration(for: configuration, delegate: nil))
    }

    @usableFromInline
    @_silgen_name(
        "$s20FoundationNetworking10URLSessionC13configuration8delegate0E5QueueAcA0C13ConfigurationC_AA0C8Delegate_pSg0A009OperationF0CSgtcfC"
    )
    static func hooked(
        configuration: __owned URLSessionConfiguration, delegate: __owned (any URLSessionDelegate)?,
        delegateQueue: __owned OperationQueue?
    ) -> URLSession {
        HookedSession(
            configuration: Interception.configuration(for: configuration, delegate: delegate), delegate: delegate,
            delegateQueue: delegateQueue)
    }
}
#endif
