import SeedbedEngine

/// Finds the operations that a request or a stub is for.
struct Routes: Sendable {
    struct Route: Sendable {
        let endpoint: Endpoint
        let server: Server
        /// The server's base path, then the operation's.
        let segments: [PathTemplate.Segment]

        var text: String { "\(endpoint.method) \(server.base)\(endpoint.path.text)" }
    }

    /// A method and a URL, in which a stub may leave parts open.
    struct Target {
        /// `nil` for any.
        let method: String?
        /// Empty for any.
        let origin: String
        /// As `NormalURL` spells them, so a bare `*` or `{` is a wildcard.
        let steps: [String]
        /// The steps decoded, with `*` for each wildcard.
        let texts: [String]
        /// The steps that have a wildcard, by position.
        private(set) var wildcards: [Int: PathTemplate.Segment] = [:]
        let query: [FormField]

        init(method: String?, url: NormalURL, ignoresOrigin: Bool = false) {
            self.method = method
            origin = ignoresOrigin ? "" : url.origin
            steps = url.segments
            query = FormField.parse(url.target.cut(at: "?").after ?? "")
            let segments = steps.map { PathTemplate("/" + $0.pieces("*").joined(separator: "{}"))?.segments.first }
            texts = segments.map { $0?.literals.joined(separator: "*") ?? "" }
            for (index, segment) in segments.enumerated() where segment?.isLiteral == false {
                wildcards[index] = segment
            }
        }

        var path: String { "/" + steps.joined(separator: "/") }
        /// Whether it is for a whole family of paths.
        var isBroad: Bool { steps.contains("**") }
    }

    private let all: [Route]
    private let byLength: [Int: [Route]]
    private let servers: Set<Server>
    private let root: Node

    init(_ spec: Spec) {
        all = spec.endpoints.flatMap { endpoint in
            endpoint.servers.map {
                Route(endpoint: endpoint, server: $0, segments: $0.segments + endpoint.path.segments)
            }
        }
        byLength = Dictionary(grouping: all, by: \.segments.count)
        servers = Set(all.map(\.server))
        root = spec.root
    }

    /// Whether the spec speaks for this URL. A server that is only a path speaks for what lies below it, on any host.
    func covers(_ target: Target) -> Bool {
        servers.contains { server in
            guard server.origin.isEmpty && !target.origin.isEmpty else { return server.isAt(target.origin) }
            let base = server.segments
            // A base of nothing but variables lies above every path, so it speaks only for those of the spec.
            guard base.isEmpty || base.contains(where: { $0.rank > 0 }) else { return !fitting(target).isEmpty }
            return base.count <= target.steps.count && zip(base, target.texts).allSatisfy { $0.values(in: $1) != nil }
        }
    }

    /// The routes that fit best. A stub's wildcards, or paths that differ only in a fragment, can give several.
    func routes(for target: Target) -> [Route] {
        let fitting = fitting(target).filter { target.method ?? $0.endpoint.method == $0.endpoint.method }
        guard !target.isBroad else { return fitting }
        // The narrowest segment that takes all that the step stands for is best, and else the widest.
        let ranks: [[Int]] = fitting.map { route in
            zip(route.segments, target.texts).map { $0.values(in: $1) == nil ? -$0.rank : $0.rank }
                + [route.endpoint.path.query.count]
        }
        let best = ranks.max { $0.lexicographicallyPrecedes($1) }
        return zip(fitting, ranks).filter { $1 == best }.map(\.0)
    }

    /// Says that the spec lacks the path or the method, and what it has that is nearest.
    func miss(of target: Target) -> Findings {
        var findings = Findings()
        let others = fitting(target)
        if let first = others.first, !target.isBroad {
            let methods = alternatives(Set(others.map(\.endpoint.method)).sorted())
            findings.breach(
                "the spec has no method \(shortened(target.method ?? "")) for \(first.endpoint.path.text), only \(methods)",
                at: first.endpoint.node)
            return findings
        }
        // With the target's own values in place of its parameters, a route is as near as its literal text.
        let filled = all.map { route in
            // A target that is as long as the operation's own path may have left out the base path.
            let lacksBase = target.steps.count == route.endpoint.path.segments.count
            let values =
                Array(repeating: "*", count: lacksBase ? route.segments.count - target.steps.count : 0) + target.steps
            let steps = zip(route.segments.indices, route.segments).map { index, segment in
                segment.isLiteral ? segment.literals[0] : values.dropFirst(index).first ?? "*"
            }
            return "/" + steps.joined(separator: "/") + " " + route.endpoint.method
        }
        let guess = filled.firstIndex(of: nearest(to: target.path + " " + (target.method ?? "GET"), among: filled)).map
        { all[$0] }
        findings.breach(
            "the spec has no path \(masked(url: target.path))"
                + (guess.map { "; the nearest is \(shortened($0.text))" } ?? ""),
            at: guess?.endpoint.node ?? root)
        return findings
    }

    private func fitting(_ target: Target) -> [Route] {
        func fits(_ segment: PathTemplate.Segment, _ index: Int) -> Bool {
            guard let wildcard = target.wildcards[index] else { return segment.values(in: target.texts[index]) != nil }
            guard segment.isLiteral else { return segment.overlaps(wildcard) }
            // A stub's {id} stands for a value, and not for a literal step such as "latest".
            return target.steps[index].hasBytes("*") && wildcard.values(in: segment.literals[0]) != nil
        }
        return (target.isBroad ? all : byLength[target.steps.count] ?? []).filter { route in
            let first = target.steps.firstIndex(of: "**") ?? target.steps.count
            let tail = target.steps.indices.dropFirst((target.steps.lastIndex(of: "**") ?? first) + 1)
            return route.segments.count >= first + tail.count && (0..<first).allSatisfy { fits(route.segments[$0], $0) }
                && zip(route.segments.suffix(tail.count), tail).allSatisfy(fits) && route.server.isAt(target.origin)
                && route.endpoint.path.query.allSatisfy { $0.value.hasPrefix("{") || target.query.contains($0) }
        }
    }

}
