#if HAS_ENGINE
/// The stubs that replay some traffic. They do not depend on how the requests of different routes interleaved.
///
/// Requests that differ only in fresh values are one kind, with one stub whose answers are in recorded order. If those
/// answers differ, each request also has a stub of its own, which outranks that of its kind.
package struct ReplayPlan {
    package struct Options: Sendable {
        /// Names whose values are fresh, besides those that are known to be.
        package var ignored: [String] = []
        package var keepsTiming = false
        /// Whether placeholders stand for the secrets.
        package var isRedacted = false
        /// Whether a request that was signed in replays only for one that is. A HAR file that is read as it is asks for less.
        package var needsCredentials = false
        /// The last few characters of each value that was redacted in case it is a secret, by its placeholder. They tell
        /// apart requests that differ only in such a value.
        package var endings: [String: String] = [:]

        package init() {}
    }

    /// A place in requests that takes any value, and why.
    package struct Wildcard: Hashable {
        package let place: String
        package let cause: String
        /// Whether it stands for a redacted value.
        package let isSecret: Bool
    }

    /// Past this many bytes of request bodies in all, JSON is known by its checksum where that is enough.
    private static let spelledOutBytes = 16 << 20

    package var stubs: [Stub] = []
    private let fresh: FreshValues
    private let options: Options
    private let sourceName: String
    private let prefersChecksums: Bool

    package init(_ exchanges: [Exchange], sourceName: String, options: Options = Options()) {
        let isSorted = zip(exchanges, exchanges.dropFirst()).allSatisfy { $0.number <= $1.number }
        let exchanges = isSorted ? exchanges : exchanges.sorted { $0.number < $1.number }
        fresh = FreshValues(
            exchanges, ignoring: options.ignored, isRedacted: options.isRedacted, endings: options.endings)
        self.options = options
        self.sourceName = sourceName
        prefersChecksums = exchanges.reduce(0) { $0 + $1.request.body.count } > Self.spelledOutBytes
        let routes = Dictionary(grouping: exchanges.indices) { index in
            fresh.exchange = exchanges[index]
            let request = exchanges[index].request
            return Self.key(ofURL: PatternMaker(fresh: fresh, reach: .kind).url(request.url)) + " " + request.method
        }
        stubs.reserveCapacity(routes.count)
        for (_, indices) in routes.sorted(by: { $0.key < $1.key }) {
            stubs += stubs(forRoute: indices.map { exchanges[$0] })
        }
    }

    package var wildcards: Set<Wildcard> { fresh.wildcards }
    /// The ignored names that no request has.
    package var unusedNames: [String] { options.ignored.filter { !fresh.usedNames.contains(FreshValues.key(of: $0)) } }

    private func stubs(forRoute route: [Exchange]) -> [Stub] {
        let requests = RouteRequests(
            route, fresh: fresh, sourceName: sourceName, prefersChecksums: prefersChecksums,
            needsCredentials: options.needsCredentials)
        var stubs: [Stub] = []
        for kind in Self.groups(of: requests.patterns(reach: .kind, for: Array(route.indices))) {
            let whole = kind.members.filter { !route[$0].isDamaged }
            // Damaged answers are dropped for whole ones, unless those are only redirects.
            let members = whole.allSatisfy { (300..<400).contains(route[$0].reply.status) } ? kind.members : whole
            let standsAlone = members.contains { route[$0].standsAlone }
            guard standsAlone || responses(members.map { route[$0] }).count > 1 else {
                stubs.append(Self.stub(kind.pattern, responses([route[members[0]]])))
                continue
            }
            let own = Self.groups(of: requests.patterns(reach: .request, for: members, like: kind.pattern))
            if !standsAlone {
                // A request whose only fresh values are secrets can reach no other stub, so its answers go first.
                let withoutOwnStub = Set(own.first { $0.key == kind.key }?.members ?? [])
                let order = members.filter(withoutOwnStub.contains) + members.filter { !withoutOwnStub.contains($0) }
                stubs.append(Self.stub(kind.pattern, responses(order.map { route[$0] })))
            }
            for request in own where request.key != kind.key && (own.count > 1 || standsAlone) {
                stubs.append(Self.stub(request.pattern, responses(request.members.map { route[$0] })))
            }
        }
        // Of stubs that rank alike the later one wins, so those with fewer wildcards come later.
        let counts = stubs.count > 1 ? stubs.map { Self.wildcardCount(in: $0.pattern) } : []
        guard zip(counts, counts.dropFirst()).contains(where: <) else { return stubs }
        return stubs.indices.sorted { counts[$0] > counts[$1] }.map { stubs[$0] }
    }

    /// The last response repeats anyway, so its repeats are left out.
    private func responses(_ exchanges: [Exchange]) -> [StubResponse] {
        var answers = exchanges.map { RecordedAnswer($0, fresh: fresh, keepsTiming: options.keepsTiming) }
        while answers.count > 1 && answers[answers.count - 1] == answers[answers.count - 2] { answers.removeLast() }
        return answers.map(\.response)
    }

    private static func stub(_ pattern: RequestPattern, _ responses: [StubResponse]) -> Stub {
        var stub = Stub(pattern)
        stub.responses = responses
        return stub
    }

    private typealias Group = (key: String, pattern: RequestPattern, members: [Int])

    /// Gathers the requests with equal patterns. A shorter pattern may be part of a longer one, and so comes first.
    private static func groups(of patterns: some Sequence<(index: Int, pattern: RequestPattern)>) -> [Group] {
        var groups: [String: Group] = [:]
        for (index, pattern) in patterns {
            let conditions = Data(JSON.object(pattern.conditions.members).compactText().utf8)
            // The added billion pads the length, so that keys sort by it as text.
            let sortableLength = 1_000_000_000 + conditions.count
            let key =
                "\(sortableLength) \(key(ofURL: pattern.url)) "
                + String(lossy: conditions.prefix(100)) + conditions.checksum
            groups[key, default: (key, pattern, [])].members.append(index)
        }
        return groups.values.sorted { $0.key < $1.key }
    }

    private static func key(ofURL url: String) -> String {
        NormalURL(url, wildcards: true).map { $0.origin + $0.target } ?? url
    }

    private static func wildcardCount(in pattern: RequestPattern) -> Int {
        func count(in json: JSON) -> Int {
            json.wildcard != nil ? 1 : (json.innerValues ?? []).map(count).reduce(0, +)
        }
        let inText = pattern.conditions.outline.text?.globPattern ?? ""
        return (pattern.url + inText).utf8.count { $0 == ASCII.asterisk }
            + count(in: .object(pattern.conditions.members))
    }
}
#endif
