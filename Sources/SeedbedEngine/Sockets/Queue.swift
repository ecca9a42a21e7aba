#if HAS_ENGINE
/// First in, first out, each in constant time.
package struct Queue<Element> {
    /// A slice keeps what was cut from its front until it next grows, so a slot is emptied first.
    private var slots: ArraySlice<Element?> = []

    package init() {}

    package var count: Int { slots.count }
    package var isEmpty: Bool { slots.isEmpty }
    package var elements: [Element] { slots.compactMap { $0 } }

    package subscript(position: Int) -> Element? {
        (0..<count).contains(position) ? slots[slots.startIndex + position] : nil
    }

    package mutating func append(_ element: Element) { slots.append(element) }

    package mutating func popFirst() -> Element? {
        guard let first = self[0] else { return nil }
        slots[slots.startIndex] = nil
        slots.removeFirst()
        return first
    }
}

extension Queue: Sendable where Element: Sendable {}
#endif
