import SeedbedEngine

extension NetworkVariation {
    /// Something that is not to be varied: a route, a place in the answers, or a place in one route's answers.
    ///
    /// ```swift
    /// except: [.get("/config"), "$.posts[*].kind", "GET /me $.plan", "$..visibility"]
    /// ```
    ///
    /// A path leaves out only that place, and not what lies below it. One that starts with `$..` stands at any depth.
    /// A kind in front, as in `"empty $.choices"`, leaves out only that kind.
    public struct Exception: RequestBuilder, ExpressibleByStringLiteral {
        /// The requests whose answers it is for.
        public var pattern: RequestPattern
        private var kind: Kind?
        private var jsonPath: String?

        /// Leaves out the answers to these requests.
        public init(_ pattern: RequestPattern) { self.pattern = pattern }

        /// Reads a kind, a route and a JSON path, in that order. Each may be left out.
        public init(stringLiteral text: String) {
            var rest = " " + text.trimmed
            if let start = rest.range(of: " $")?.lowerBound {
                jsonPath = String(rest[start...]).trimmed
                rest = String(rest[..<start])
            }
            let (word, afterWord) = rest.trimmed.cut(at: " ")
            kind = try? Kind.named(word)
            let route = (kind == nil ? rest : afterWord ?? "").trimmed
            pattern = RequestPattern(route: route.isEmpty ? Rule.everyURL : route, source: .named("an exception"))
            if text.trimmed.isEmpty || !route.isEmpty && !route.contains("/") {
                pattern.problem = .invalid(
                    "write a route such as \"GET /me\", or a JSON path such as \"$.posts[*].kind\"")
            }
        }

        /// Throws if the route or the path is mistyped.
        func compiled() throws -> CompiledException {
            let isAtAnyDepth = jsonPath?.hasPrefix("$..") == true
            let place = try jsonPath.map { try JSONPlace(isAtAnyDepth ? String($0.dropFirst(2)) : $0).general }
            return CompiledException(
                text: jsonPath ?? pattern.description,
                matcher: try pattern.exceptionMatcher(), kind: kind, place: place?.description,
                isAtAnyDepth: isAtAnyDepth)
        }
    }

    struct CompiledException {
        let text: String
        let matcher: Matcher
        let kind: Kind?
        /// `nil` for the whole answer.
        let place: String?
        let isAtAnyDepth: Bool

        /// Whether it leaves out a variation of a request that its matcher takes.
        func covers(_ variation: NetworkVariation) -> Bool {
            guard kind == nil || kind == variation.kind else { return false }
            guard let place else { return true }
            guard variation.kind != .trickle else { return false }
            return isAtAnyDepth ? variation.jsonPath.hasSuffix(place.dropFirst()) : variation.jsonPath == place
        }
    }
}
