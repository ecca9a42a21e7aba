#if HAS_ENGINE
import Foundation

/// What a pattern asks of a request besides its route. Each kind is one key of a stub file's `request`.
///
/// A new kind is a file in this folder, with its builder, and an entry in `Conditions.kinds`.
protocol Condition: Sendable, Equatable {
    /// Its key in a stub file.
    static var key: String { get }
    /// Whether it needs the request's body. The default is `true`.
    static var readsBody: Bool { get }

    /// Reads the key's value.
    init(from reader: StubReader) throws
    /// The key's value.
    var written: JSON { get }
    /// Throws if no request could meet it.
    func validate() throws
    /// The condition that asks for both. It throws if they contradict each other.
    func adding(_ other: Self) throws -> Self
    /// How many conditions it counts as when stubs are ranked. The default is 1.
    var count: Int { get }

    /// Each way in which the request fails it.
    func differences(from request: ParsedRequest) -> [Difference]
    /// Whether there is no difference. Implement it where that is much quicker to tell.
    func holds(for request: ParsedRequest) -> Bool

    /// Hashes of exact values that every matching request has, by which a stub is found among many on one route.
    /// The default is none, which only makes that search slower.
    var fingerprints: [Int] { get }
    /// Every such hash that a request has.
    static func fingerprints(of request: ParsedRequest) -> [Int]
}

extension Condition {
    static var readsBody: Bool { true }
    func validate() throws {}
    var count: Int { 1 }
    func holds(for request: ParsedRequest) -> Bool { differences(from: request).isEmpty }
    var fingerprints: [Int] { [] }
    static func fingerprints(of request: ParsedRequest) -> [Int] { [] }

    func equals(_ other: any Condition) -> Bool { self == other as? Self }
}

/// A hash of two values.
func fingerprint(_ first: some Hashable, _ second: some Hashable) -> Int {
    var hasher = Hasher()
    hasher.combine(first)
    hasher.combine(second)
    return hasher.finalize()
}
#endif
