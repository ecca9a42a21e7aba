import SeedbedChecks
import SeedbedEngine

/// Holds stubs and traffic to a spec.
package final class SpecContract: AllowingContract {
    private let spec: Spec
    private let routes: Routes
    /// Each is written to standard error once.
    private let warned = Locked<Set<String>>([])

    init(_ spec: Spec) {
        self.spec = spec
        routes = Routes(spec)
    }

    // MARK: Stubs

    /// What is wrong with a stub, or `nil` if it is for another host or a WebSocket.
    package func findings(for stub: Stub) throws -> Findings? {
        try withLargeStack {
            guard let target = try self.target(of: stub) else { return nil }
            guard !stub.ignoresSpec else { return Findings() }
            let found = self.routes.routes(for: target)
            guard !found.isEmpty else { return self.routes.miss(of: target) }
            // A stub with wildcards is right if it suits one of the operations that it could answer.
            return found.map { Self.findings(for: stub.responses, of: $0.endpoint) }.best
        }
    }

    /// The operations that none of `stubs` is for. A stub for a whole family of paths counts for none.
    package func operations(withoutAnyOf stubs: [Stub]) throws -> [String] {
        let targets = try stubs.compactMap(target).filter { !$0.isBroad }
        let covered = Set(targets.flatMap(routes.routes).map(\.endpoint.route))
        return spec.endpoints.filter { !covered.contains($0.route) }.map { endpoint in
            shortened(endpoint.route) + (endpoint.id.map { " (\(shortened($0)))" } ?? "")
        }
    }

    package func breaches(in stub: Stub) -> [String]? {
        do {
            return try findings(for: stub).map(reporting)
        } catch {
            return ["\(error)"]
        }
    }

    package func hostMismatch(with stubs: [Stub]) -> String? {
        var origins: Set<String> = []
        for stub in stubs where !stub.ignoresSpec && !stub.responses.contains(where: { $0.script != nil }) {
            guard let url = try? stub.pattern.compiled().normal, !url.origin.hasPrefix("ws") else { continue }
            if routes.covers(Routes.Target(method: stub.pattern.method, url: url)) { return nil }
            origins.insert(url.origin)
        }
        guard !origins.isEmpty else { return nil }
        func listed(_ urls: Set<String>) -> String { shortened(urls.sorted().joined(separator: ", ")) }
        let servers = Set(spec.endpoints.flatMap(\.servers).map { $0.origin + $0.base })
        return "Nothing was checked against \(spec.name): it is for \(servers.isEmpty ? "no URL" : listed(servers)), "
            + "and the stubs are for \(listed(origins)). Give the right base URL with servers: or --spec-server."
    }

    private func target(of stub: Stub) throws -> Routes.Target? {
        let target = Routes.Target(method: stub.pattern.method, url: try stub.pattern.compiled().normal)
        let isSocket = target.origin.hasPrefix("ws") || stub.responses.contains { $0.script != nil }
        return routes.covers(target) && !isSocket ? target : nil
    }

    private static func findings(for responses: [StubResponse], of endpoint: Endpoint) -> Findings {
        var all = Findings()
        for (index, response) in responses.enumerated() {
            // What a closure or the real server answers is checked when it does.
            let isTemplate = response.responder.fileKeys?.contains { $0.key == "template" } ?? false
            guard response.isCanned || isTemplate else { continue }
            var findings = Findings()
            findings.check(response.reply, of: endpoint, isTemplate: isTemplate)
            all.add(findings, prefix: responses.count > 1 ? "answer \(index + 1): " : "")
        }
        return all
    }

    // MARK: Traffic

    package func breaches(in entry: JournalEntry, answeredBy stub: Stub?, ignoresOrigin: Bool) -> [String]? {
        let findings = try? withLargeStack { () -> Findings? in
            guard let url = NormalURL(entry.request.url) else { return nil }
            // A server sees no host, but the stub that answered may name one.
            if ignoresOrigin, let stub, try self.target(of: stub) == nil { return nil }
            let target = Routes.Target(method: entry.request.method, url: url, ignoresOrigin: ignoresOrigin)
            let isCollection = stub?.pattern.collectionItems != nil
            return self.routes.covers(target)
                ? self.findings(for: entry, target: target, isCollection: isCollection) : nil
        }
        return findings.map(reporting)
    }

    private func findings(for entry: JournalEntry, target: Routes.Target, isCollection: Bool) -> Findings? {
        let request = entry.request
        let found = routes.routes(for: target)
        guard !found.isEmpty else {
            // A browser's preflight and a WebSocket's handshake are seldom written down.
            let isPreflight = request.method == "OPTIONS" && request.header("Access-Control-Request-Method") != nil
            let isHandshake = request.isSocket || request.header("Upgrade")?.lowercased().hasBytes("websocket") == true
            return isPreflight || isHandshake ? nil : routes.miss(of: target)
        }
        var checked = entry
        // A collection has to refuse an unknown or a taken id, and many specs do not list that.
        if isCollection, let status = entry.status, status >= 400,
            found.allSatisfy({ $0.endpoint.response(for: status) == nil })
        {
            checked.reply = nil
        }
        return found.map { Self.findings(for: checked, target: target, route: $0) }.best
    }

    private static func findings(for entry: JournalEntry, target: Routes.Target, route: Routes.Route) -> Findings {
        let request = entry.request
        var findings = Findings()
        findings.check(request, target: target, route: route)
        guard var reply = entry.wholeReply ?? entry.reply, entry.socket == nil else { return findings }
        let isConditional = ["Range", "If-None-Match", "If-Modified-Since"].contains { request.header($0) != nil }
        if isConditional && [304, 416].contains(reply.status) { return findings }
        var isPartial = entry.isBodyCut
        if isConditional && reply.status == 206 {
            // Specs seldom list a 206, so the part is held to what they say of the whole.
            if route.endpoint.response(for: 206) == nil { reply.status = 200 }
            let length = reply.body.count
            isPartial = isPartial || reply.headers.value("Content-Range") != "bytes 0-\(length - 1)/\(length)"
        }
        findings.check(reply, of: route.endpoint, isPartial: isPartial)
        return findings
    }

    package func allowance(for body: JSON, of reply: Reply, to request: StubRequest) -> Allowance? {
        try? withLargeStack { () -> Allowance? in
            guard let url = NormalURL(request.url), case let target = Routes.Target(method: request.method, url: url),
                self.routes.covers(target), let route = self.routes.routes(for: target).first,
                let media = route.endpoint.response(for: reply.status)?.content.entry(for: reply.contentType ?? ""),
                let schema = media.schema
            else { return nil }
            return try AllowanceReader().allowance(for: body, under: [schema])
        }
    }

    private func reporting(_ findings: Findings) -> [String] {
        for warning in findings.warnings where warned.withLock({ $0.count < 100 && $0.insert(warning).inserted }) {
            warn(warning)
        }
        return findings.breaches
    }
}

extension [Findings] {
    fileprivate var best: Findings? { self.min { $0.breaches.count < $1.breaches.count } }
}
