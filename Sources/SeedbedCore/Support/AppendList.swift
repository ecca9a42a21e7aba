#if HAS_ENGINE
import Foundation

/// A list that grows in constant time even while its earlier value is alive, as it is in a chain of builder calls,
/// where an array would be copied by each call.
///
/// Lists that grew from one another share their elements, and each knows how many of them are its own.
struct AppendList<Element: Sendable>: Sendable {
    private var shared: Locked<[Element]>?
    private var count = 0

    init(_ elements: [Element] = []) {
        shared = elements.isEmpty ? nil : Locked(elements)
        count = elements.count
    }

    var isEmpty: Bool { count == 0 }
    var elements: [Element] { shared?.withLock { Array($0.prefix(count)) } ?? [] }

    mutating func append(_ element: Element) {
        let grewInPlace = shared?.withLock { elements in
            guard elements.count == count else { return false }
            elements.append(element)
            return true
        }
        if grewInPlace != true { shared = Locked(elements + [element]) }
        count += 1
    }
}
#endif
