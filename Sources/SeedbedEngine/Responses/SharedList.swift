#if HAS_ENGINE
/// A list that a copy can add to without copying what is there.
///
/// Each call of a builder changes a copy while the caller still holds the original, so with an array a chain of calls
/// would take quadratic time. Here the copies share one storage, of which each sees only its own first elements.
package struct SharedList<Elements: RangeReplaceableCollection & RandomAccessCollection & Sendable>: Sendable {
    /// `nil` while the list is empty.
    private var storage: Locked<Elements>?
    private var count: Int

    package init(_ elements: Elements) {
        storage = elements.isEmpty ? nil : Locked(elements)
        count = elements.count
    }

    package var all: Elements {
        storage?.withLock { $0.count == count ? $0 : Elements($0.prefix(count)) } ?? Elements()
    }

    package mutating func append(contentsOf new: Elements) {
        let wasAtEnd = storage?.withLock { [count] elements in
            guard elements.count == count else { return false }
            elements.append(contentsOf: new)
            return true
        }
        if wasAtEnd == true {
            count += new.count
        } else {
            var own = all
            own.append(contentsOf: new)
            self = SharedList(own)
        }
    }
}
#endif
