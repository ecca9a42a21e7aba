import SeedbedEngine

extension NetworkFailure {
    /// What the app gets. Two kinds are equal if their names are.
    public struct Kind: Sendable, CaseIterable, CustomStringConvertible {
        /// The name in `SEEDBED_FAILURE` and on the command line.
        public let description: String
        let rule: Rule
        private var isUsers = false

        /// The error `notConnectedToInternet`.
        public static let offline: Kind = Kind(name: "offline", rule: .offline)
        /// The error `timedOut`, at once.
        public static let timeout: Kind = Kind(name: "timeout", rule: .all.error(.timedOut))
        /// The status 500, with an empty body.
        public static let serverError: Kind = Kind(name: "500", rule: .all.status(500))
        /// The status 401, with an empty body.
        public static let unauthorized: Kind = Kind(name: "401", rule: .all.status(401))
        /// Half of the body, and then a lost connection. It is the one failure in which the stub gets the request.
        public static let cut: Kind = Kind(name: "cut", rule: CutResponder.rule)
        /// The status 200 with an HTML page, as from a hotel's Wi-Fi.
        public static let garbage: Kind = Kind(
            name: "garbage", rule: .all.data(Data(page.utf8), contentType: "text/html; charset=utf-8"))
        /// The error `cancelled`, which a session gives when its task is cancelled or a certificate is refused.
        public static let cancelled: Kind = Kind(name: "cancelled", rule: .all.error(.cancelled))

        /// The seven that are tried by default.
        public static let allCases: [Kind] = [offline, timeout, serverError, unauthorized, cut, garbage, cancelled]

        private static let page =
            "<!DOCTYPE html>\n<html><head><title>Wi-Fi</title></head><body><h1>Sign in to go online</h1></body></html>\n"

        /// A kind of your own, in which a request meets `rule`.
        ///
        /// ```swift
        /// let throttled = NetworkFailure.Kind("429", Rule.all.status(429).header("Retry-After", "0"))
        /// try await withEachFailure(stubs, failures: [.offline, throttled]) { network, failure in … }
        /// ```
        ///
        /// It is tried only for the requests that the rule matches. A rule with a sequence or with `times` also meets
        /// the request's retries. The name must be one word.
        public init(_ name: String, _ rule: Rule) {
            self.init(name: name, rule: rule)
            isUsers = true
        }

        private init(name: String, rule: Rule) {
            description = name
            self.rule = rule
        }

        package static func named(_ text: String, orAmong others: [Kind] = []) throws -> Kind {
            let known = allCases + others.filter(\.isUsers)
            if let kind = known.first(where: { $0.description.equalsIgnoringCase(text.trimmed) }) { return kind }
            if (try? NetworkVariation.Kind.named(text)) != nil {
                throw SeedbedError.invalid("\(quoted(text)) is a variation, and this tries failures.")
            }
            let names = known.map(\.description).joined(separator: ", ")
            throw SeedbedError.invalid("\(quoted(text)) is not a failure; choose from \(names).")
        }

        /// Throws unless each of the user's own kinds has a name of its own, and a rule that can be tried.
        static func validate(_ kinds: [Kind]) throws {
            var taken = Set(allCases.map(\.description) + NetworkVariation.Kind.allCases.map(\.description))
            for kind in kinds where kind.isUsers {
                let name = quoted(kind.description)
                guard !kind.description.isEmpty, kind.description.utf8.allSatisfy(\.isNameCharacter) else {
                    throw SeedbedError.invalid("The failure \(name) needs a name of letters, digits, - and _.")
                }
                guard taken.insert(kind.description.lowercased()).inserted else {
                    throw SeedbedError.invalid("Another kind is called \(name); give your failure another name.")
                }
                guard kind.rule.chance == nil else {
                    throw SeedbedError.invalid("The failure \(name) is met once in each run, so it takes no chance.")
                }
                _ = try kind.rule.compiled()
            }
        }

        func applies(to request: StubRequest) -> Bool {
            guard isUsers, let url = try? rule.compiled() else { return true }
            return (try? Matcher(rule.pattern, url: url).verdict(on: request)) != .mismatch
        }
    }
}

extension NetworkFailure.Kind: Hashable {
    /// Whether the names are equal.
    public static func == (left: Self, right: Self) -> Bool { left.description == right.description }

    /// Hashes the name.
    public func hash(into hasher: inout Hasher) { hasher.combine(description) }
}
