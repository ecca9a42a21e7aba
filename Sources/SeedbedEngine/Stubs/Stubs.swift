#if HAS_ENGINE
/// A set of stubs, and what happens to a request that none of them matches.
///
/// ```swift
/// let stubs = Stubs {
///     Stub.get("/posts").json("[]")
///     for id in 1...3 { Stub.get("/posts/\(id)").json(["id": id]) }
/// }
/// ```
public struct Stubs: Sendable {
    /// What happens to a request that no stub matches.
    public struct Unmatched: Sendable, Hashable {
        package let name: String

        /// It goes to the real session.
        public static let network: Unmatched = Unmatched(name: "network")
        /// It fails with an error that explains the miss, and so does the test. This is the default.
        public static let fail: Unmatched = Unmatched(name: "fail")

        package static func named(_ text: String) throws -> Unmatched {
            guard let known = [network, fail].first(where: { $0.name.equalsIgnoringCase(text.trimmed) }) else {
                throw SeedbedError.invalid("\(quoted(text)) is not a policy; write \"network\" or \"fail\"")
            }
            return known
        }
    }

    /// The policy for other requests. With `nil` they fail, unless a set or a scope around this one has a policy.
    ///
    /// A set's own policy holds over those of the sets that it includes. Among included sets, `fail` wins.
    public var unmatched: Unmatched?
    /// The time that `{{now}}` stands for in every template of the network, in place of the clock's.
    public var now: Date?
    /// What was skipped in the files that the stubs came from.
    package var warnings: [String] = []
    package var all: [Stub]
    package var rules: [Rule] = []
    package var collections: [CollectionDeclaration] = []
    /// What encodes its values and decodes its requests, also for the stubs that a test adds later.
    package var coding: JSONCoding?
    /// The files that were read to make the stubs.
    package var files: [String] = []
    /// The specs, such as an OpenAPI document, that the stubs and the requests are checked against.
    package var contracts: [any Contract] = []
    /// The recordings that are yet to be read.
    package var recordings: [(source: any RecordingSource, allowsExtraQuery: Bool)] = []
    /// Set if the requests that go to the network for want of a stub are being recorded.
    package var recorderName: String?

    /// The encoder of the set that is being made.
    @TaskLocal package static var currentEncoder: JSONEncoder?

    /// No stubs.
    public init() { all = [] }

    /// The stubs of a list.
    public init(_ stubs: [Stub] = [], unmatched: Unmatched? = nil) {
        all = stubs
        self.unmatched = unmatched
    }

    /// The stubs of a block, which may hold stubs, rules, other sets, `if` and `for`.
    public init(unmatched: Unmatched? = nil, @StubsBuilder _ content: () throws -> Stubs) rethrows {
        self = try content()
        if let unmatched { self.unmatched = unmatched }
    }

    /// Both sets as one, as a block with the two in it would be.
    public static func + (first: Stubs, second: Stubs) -> Stubs { StubsBuilder.buildArray([first, second]) }

    package mutating func append(_ other: Stubs) {
        all += other.all
        rules += other.rules
        collections += other.collections
        coding = other.coding ?? coding
        now = other.now ?? now
        warnings += other.warnings
        files += other.files
        contracts += other.contracts
        recordings += other.recordings
        if unmatched != .fail { unmatched = other.unmatched ?? unmatched }
    }
}

extension Stubs: ExpressibleByArrayLiteral {
    /// The stubs of a list.
    public init(arrayLiteral elements: Stub...) { self.init(elements) }
}
#endif
