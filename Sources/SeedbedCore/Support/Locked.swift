import Foundation

/// A value behind a lock. `Mutex` would need iOS 18, and ThreadSanitizer misreports it.
///
/// Each request makes and takes several, so it can be inlined into other modules, and needs no `NSLock` object.
@usableFromInline
package final class Locked<Value>: @unchecked Sendable {
    @usableFromInline let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    @usableFromInline @exclusivity(unchecked) var stored: Value

    @inlinable
    package init(_ value: Value) {
        stored = value
        pthread_mutex_init(mutex, nil)
    }

    @inlinable
    deinit {
        pthread_mutex_destroy(mutex)
        mutex.deallocate()
    }

    @inlinable package var value: Value { withLock { $0 } }

    @inlinable
    @discardableResult
    package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }
        return try body(&stored)
    }

    /// Stores `new` and returns what was there.
    @inlinable
    @discardableResult
    package func exchange(_ new: Value) -> Value {
        var other = new
        withLock { swap(&$0, &other) }
        return other
    }
}
