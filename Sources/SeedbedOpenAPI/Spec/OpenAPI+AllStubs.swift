import SeedbedEngine

extension OpenAPI {
    /// A stub for each operation and server. An operation that cannot be answered is left out with a warning.
    ///
    /// - Parameters:
    ///   - statuses: The responses that some operations give in place of their usual ones.
    ///   - routes: The operations to leave out.
    package func allStubs(statuses: [(operation: String, status: Int)] = [], except routes: Set<String> = []) throws
        -> Stubs
    {
        let picked = Dictionary(try statuses.map { (try endpoint(named: $0.operation).route, $0.status) }) { $1 }
        var stubs = try withLargeStack { [spec] in
            let maker = ResponseMaker(spec)
            var stubs = Stubs()
            // Of two stubs that are as specific the later wins, and `/{id}.json` must beat `/{id}`.
            var hasPreferences = false
            for endpoint in spec.endpoints.sorted(by: { $0.path.textBesideParameters < $1.path.textBesideParameters })
            where !routes.contains(endpoint.route) {
                do {
                    let pick = Pick(status: picked[endpoint.route])
                    for var stub in try maker.stubs(of: endpoint, pick, source: .named(endpoint.source)) {
                        if !stub.pattern.conditions.isEmpty {
                            hasPreferences = true
                        } else if hasPreferences, endpoint.path.textBesideParameters > 0 {
                            // With no rival it always holds, and makes this stub as specific as those with a preference.
                            stub = stub.matching(preferring: "*/*", over: [])
                        }
                        _ = try stub.pattern.compiled()
                        stub.isFallback = true
                        stubs.all.append(stub)
                    }
                } catch {
                    if picked[endpoint.route] != nil { try endpoint.naming { throw error } }
                    let flaw = error as? Flaw ?? endpoint.node.flaw("\(error)")
                    maker.warnings.add("\(shortened(endpoint.route)) has no stub: \(flaw.cause)", at: flaw.node)
                }
            }
            stubs.warnings = maker.warnings.lines
            return stubs
        }
        stubs.warnings = unreported(warnings + stubs.warnings)
        stubs.files = spec.files
        stubs.unmatched = .fail
        return stubs
    }
}

extension Endpoint {
    func stubs(_ response: StubResponse, source: RequestPattern.Source) -> [Stub] {
        servers.map { server in
            var stub = Stub(
                RequestPattern(method: method, url: server.origin + server.base + path.stubPattern, source: source))
            stub.response = response
            return stub
        }
    }

    /// Runs `body`, and puts the operation in front of what it throws.
    func naming<Value>(_ body: () throws -> Value) throws -> Value {
        do {
            return try body()
        } catch let flaw as Flaw {
            throw SeedbedError.invalid("\(name) (\(flaw.node === node ? source : flaw.node.shortPlace)): \(flaw.cause)")
        } catch {
            throw SeedbedError.wrapping(error, in: "\(name) (\(source))")
        }
    }
}
