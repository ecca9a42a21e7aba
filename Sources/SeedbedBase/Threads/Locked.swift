/// A value behind a lock. `Mutex` would need iOS 18, and ThreadSanitizer misreports it.
///
/// It is `Sendable` because the value is reached only under the lock. Each request takes several such locks, so its
/// calls can be inlined into other modules.
@usableFromInline
package final class Locked<Value>: @unchecked Sendable {
    @usableFromInline let lock = NSLock()
    @usableFromInline var stored: Value

    @inlinable
    package init(_ value: Value) { stored = value }

    @inlinable package var value: Value { withLock { $0 } }

    @inlinable
    @discardableResult
    package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        try lock.withLock { try body(&stored) }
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
