#if HAS_ENGINE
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
    /// Adds what it asks of each part of a request.
    func describe(in outline: inout RequestOutline)
    /// The query items that it looks at, which a request may then have without the URL naming them. The default is none.
    var queryItems: Set<String> { get }
    /// Whether a request may have any further query items. The default is `false`.
    static var takesAnyQuery: Bool { get }

    /// Whether it is about one GraphQL operation, and so is tried on each of a batch. The default is `false`.
    static var isPerOperation: Bool { get }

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

/// What conditions ask of the parts of a request, for code that makes such a request or reasons about one.
package struct RequestOutline {
    package var headers: [RequestPattern.Field] = []
    package var query: [RequestPattern.Field] = []
    package var form: [RequestPattern.Field] = []
    /// What a JSON body must contain.
    package var json: JSON?
    /// What the whole body must be.
    package var text: ValueCondition?
    /// The name of a GraphQL operation.
    package var operation: String?
    /// `false` if something is asked that these parts cannot spell, such as the bytes behind a checksum.
    package var isComplete = true
    /// Whether the URL must also match a regular expression.
    package var hasURLRegex = false
}

extension Condition {
    static var readsBody: Bool { true }
    func validate() throws {}
    var count: Int { 1 }
    var queryItems: Set<String> { [] }
    static var takesAnyQuery: Bool { false }
    static var isPerOperation: Bool { false }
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
