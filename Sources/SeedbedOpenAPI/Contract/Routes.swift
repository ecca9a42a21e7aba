import SeedbedCore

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
        let query: [FormField]

        init(method: String?, url: NormalURL, ignoresOrigin: Bool = false) {
            self.method = method
            origin = ignoresOrigin ? "" : url.origin
            steps = url.segments
            query = FormField.parse(url.target.cut(at: "?").after ?? "")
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
            endpoint.servers.map { server in
                let base = server.base.isEmpty ? [] : PathTemplate(server.base)?.segments ?? []
                return Route(endpoint: endpoint, server: server, segments: base + endpoint.path.segments)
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
            return (target.path + "/").hasPrefix(server.base + "/")
        }
    }

    /// The routes that fit best. A stub's wildcards, or paths that differ only in a fragment, can give several.
    func routes(for target: Target) -> [Route] {
        let fitting = fitting(target).filter { target.method ?? $0.endpoint.method == $0.endpoint.method }
        guard !target.isBroad else { return fitting }
        // A literal step wants a literal one, and a wildcard wants a parameter.
        let ranks = fitting.map { route in
            zip(route.segments, target.steps).map { Self.isWild($1) ? -$0.rank : $0.rank } + [
                route.endpoint.path.query.count
            ]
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
        let decoded = target.steps.map { String(lossy: percentDecoded($0)) }
        func fits(_ segment: PathTemplate.Segment, _ index: Int) -> Bool {
            let step = target.steps[index]
            // A stub's {id} stands for a value, and not for a literal step such as "latest".
            guard Self.isWild(step) else { return segment.values(in: decoded[index]) != nil }
            return !segment.isLiteral || step.hasBytes("*") && Self.glob(step, admits: segment.literals[0])
        }
        return (target.isBroad ? all : byLength[target.steps.count] ?? []).filter { route in
            let first = target.steps.firstIndex(of: "**") ?? target.steps.count
            let tail = target.steps.indices.dropFirst((target.steps.lastIndex(of: "**") ?? first) + 1)
            return route.segments.count >= first + tail.count && (0..<first).allSatisfy { fits(route.segments[$0], $0) }
                && zip(route.segments.suffix(tail.count), tail).allSatisfy(fits) && route.server.isAt(target.origin)
                && route.endpoint.path.query.allSatisfy { $0.value.hasPrefix("{") || target.query.contains($0) }
        }
    }

    private static func isWild(_ step: String) -> Bool { step.hasBytes("*") || step.hasBytes("{") }

    private static func glob(_ step: String, admits literal: String) -> Bool {
        let pieces = step.pieces("*").map { String(lossy: percentDecoded($0)) }
        return PathTemplate.Segment(literals: pieces, names: Array(pieces.dropFirst())).values(in: literal) != nil
    }
}
