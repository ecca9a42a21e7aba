import SeedbedEngine

/// A base URL of the API.
struct Server: Sendable, Hashable {
    /// Empty if the spec gives only a path, which then holds on any host.
    let origin: String
    /// Empty, or a path with no slash at its end.
    let base: String

    static let anywhere = Server(origin: "", base: "")

    private init(origin: String, base: String) {
        self.origin = origin
        self.base = base
    }

    init(_ text: String) throws {
        var url = text.trimmed
        if url.hasPrefix("//") {
            url = "https:" + url
        } else if !url.hasBytes("://") && !url.hasPrefix("/") {
            let steps = url.pieces("/").filter { $0 != "." }
            let isHost = steps.first.map { $0.hasBytes(".") || $0.hasBytes(":") } ?? false
            url = (isHost ? "https://" : "/") + steps.joined(separator: "/")
        }
        let normal = try URLPattern(url).normal
        self.init(origin: normal.origin, base: normal.segments.filter { !$0.isEmpty }.map { "/" + $0 }.joined())
    }

    var segments: [PathTemplate.Segment] { PathTemplate(base)?.segments ?? [] }

    /// The servers of one entry of `servers`: one for each combination of its variables' values, defaults first. Then
    /// come the same with a wildcard for each variable that has no `enum`.
    static func expanding(_ node: Node, warnings: Warnings) throws -> [Server] {
        guard let template = node["url"]?.text else { throw node.flaw("this server has no url") }
        let variables = try (node["variables"]?.members ?? []).filter { template.hasBytes("{\($0.key)}") }.map(
            Variable.init)
        func urls(_ values: (Variable) -> [String]) throws -> [String] {
            try variables.reduce([template]) { urls, variable in
                let values = values(variable)
                if urls.count * values.count > SpecLimits.serverURLs {
                    warnings.add("only the first \(SpecLimits.serverURLs) URLs of this server are used", at: node)
                }
                let all = urls.lazy.flatMap { url in
                    values.lazy.map { url.replacingOccurrences(of: "{\(variable.name)}", with: $0) }
                }
                let kept = Array(all.prefix(SpecLimits.serverURLs))
                guard kept.allSatisfy({ $0.utf8.count <= Limits.headerBytes }) else {
                    throw node.flaw("this URL is too long")
                }
                return kept
            }
        }
        let stated = try urls(\.values).map { url in
            do { return try Server(url) } catch { throw node.flaw("\(error)") }
        }
        // A scheme, a port and a host's last label take no wildcard, so such a URL is refused.
        let open = try variables.filter { !$0.isListed }.prefix(SpecLimits.serverURLs).filter { variable in
            let url = try urls { [$0.name == variable.name ? $0.wildcard : $0.values[0]] }[0]
            guard let server = try? Server(url) else { return false }
            let delimiters = server.origin == stated[0].origin ? "/" : "/:."
            return !variable.values[0].contains(where: delimiters.contains)
        }.map(\.name)
        guard !open.isEmpty else { return stated }
        return try stated + urls { open.contains($0.name) ? [$0.wildcard] : $0.values }.compactMap { try? Server($0) }
    }

    /// Whether `other` names this server's host and port. The scheme makes no other API of it.
    func isAt(_ other: String) -> Bool {
        if origin.isEmpty || other.isEmpty { return true }
        let own = "https:" + (origin.cut(at: ":").after ?? "")
        let theirs = "https:" + (other.cut(at: ":").after ?? "")
        return own == theirs
            || [(own, theirs), (theirs, own)].contains { pattern, origin in
                (pattern.hasBytes("*") || pattern.hasBytes("{"))
                    && (try? URLPattern(pattern))?.matches(origin: origin) == true
            }
    }
}

/// A variable in a server's URL.
private struct Variable {
    let name: String
    /// The default, then the rest of its `enum`.
    let values: [String]
    let isListed: Bool

    init(_ member: Node.Member) throws {
        let usual = member.value["default"]?.text
        let listed = (member.value["enum"]?.elements ?? []).compactMap(\.text)
        name = member.key
        values = (usual.map { [$0] } ?? []) + listed.filter { $0 != usual }
        isListed = !listed.isEmpty
        guard !values.isEmpty else { throw member.value.flaw("this variable has no default") }
    }

    var wildcard: String { !name.isEmpty && name.utf8.allSatisfy(\.isNameCharacter) ? "{\(name)}" : "{value}" }
}
