import SeedbedCore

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

    /// The servers of one entry of `servers`: one for each combination of its variables' values, defaults first.
    static func expanding(_ node: Node, warnings: Warnings) throws -> [Server] {
        guard let template = node["url"]?.text else { throw node.flaw("this server has no url") }
        var urls = [template]
        for variable in node["variables"]?.members ?? [] where template.hasBytes("{\(variable.key)}") {
            let usual = variable.value["default"]?.text
            let others = (variable.value["enum"]?.elements ?? []).compactMap(\.text).filter { $0 != usual }
            let values = (usual.map { [$0] } ?? []) + others
            guard !values.isEmpty else { throw variable.value.flaw("this variable has no default") }
            if urls.count * values.count > SpecLimits.serverURLs {
                warnings.add("only the first \(SpecLimits.serverURLs) URLs of this server are used", at: node)
            }
            let expanded = urls.lazy.flatMap { url in
                values.lazy.map { url.replacingOccurrences(of: "{\(variable.key)}", with: $0) }
            }
            urls = Array(expanded.prefix(SpecLimits.serverURLs))
            guard urls.allSatisfy({ $0.utf8.count <= Limits.headerBytes }) else {
                throw node.flaw("this URL is too long")
            }
        }
        do {
            return try urls.map(Server.init)
        } catch {
            throw node.flaw("\(error)")
        }
    }

    /// Whether `other` names this server's host and port. The scheme makes no other API of it.
    func isAt(_ other: String) -> Bool {
        if origin.isEmpty || other.isEmpty { return true }
        let own = origin.cut(at: ":").after ?? ""
        let theirs = other.cut(at: ":").after ?? ""
        return own == theirs || own.cut(at: "*").after.map(theirs.hasSuffix) == true
            || theirs.cut(at: "*").after.map(own.hasSuffix) == true
    }
}
