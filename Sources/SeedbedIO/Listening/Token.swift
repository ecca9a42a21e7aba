import SeedbedEngine

/// A random secret that a client of a loopback port must show.
package struct Token: Sendable {
    package let text = (0..<2).map { _ in String(UInt64.random(in: 1 << 63 ... .max), radix: 16) }.joined()

    package init() {}

    /// Takes the same time wherever the difference is.
    package func matches(_ given: String) -> Bool {
        given.utf8.count == text.utf8.count && zip(given.utf8, text.utf8).reduce(0) { $0 | $1.0 ^ $1.1 } == 0
    }
}
