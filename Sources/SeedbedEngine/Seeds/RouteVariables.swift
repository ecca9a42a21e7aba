#if HAS_ENGINE
/// The variables that stand for routes. A value is parsed only once a request comes near its route, which keeps a
/// launch with many seeds fast.
final class RouteVariables {
    /// A later stub wins a tie. Variables count as later than every stub of `SEEDBED_FILE` and `SEEDBED_STUBS`, whose
    /// orders start at 0.
    private static let firstOrder = Int.max / 2

    private typealias Variable = (name: String, form: RouteName.Form)

    private let environment: [String: String]
    /// Each becomes `nil` when it is loaded.
    private var variables: [Variable?] = []
    private var index = RouteIndex<[Int]>(splitsByQuery: false)
    /// Stubs that fail the routes which mistaken names probably meant.
    private var mistakes: [InstalledStub] = []

    init(environment: [String: String]) {
        self.environment = environment
        variables.reserveCapacity(environment.count)
    }

    /// Returns a message if the name is a known kind of mistake. It throws if the name gives no route to go by, since
    /// any request might then be the one that was meant.
    func add(name: String, form: RouteName.Form, value: String) throws -> String? {
        do {
            let pattern = RequestPattern(route: try RouteName(name, form: form).route, source: .variable(name))
            guard let (urls, cause) = Self.mistake(in: pattern, form: form, value: value) else {
                index.insert(at: try pattern.compiled()) { $0.append(variables.count) }
                variables.append((name, form))
                return nil
            }
            let error = Self.broken([name], SeedbedError.invalid(cause))
            for url in urls {
                let wide = RequestPattern(method: pattern.method, url: url, source: pattern.source)
                mistakes.append(Self.failing(wide, url: try wide.compiled(), with: error))
            }
            return error.message
        } catch {
            throw Self.broken([name], error)
        }
    }

    /// The stubs that may match a request, unless they were loaded before.
    func load(near request: ParsedRequest) -> [InstalledStub] {
        var positions: [Int] = []
        index.search(request) { bucket in
            if variables[bucket[0]] != nil { positions += bucket }
        }
        return positions.isEmpty && mistakes.isEmpty ? [] : load(positions)
    }

    func loadAll() -> [InstalledStub] { load(Array(variables.indices)) }

    private func load(_ positions: [Int]) -> [InstalledStub] {
        var routes: [String: (pattern: RequestPattern, url: URLPattern, variables: [Variable])] = [:]
        for variable in positions.compactMap({ variables[$0] }).sorted(by: { $0.name < $1.name }) {
            // These succeeded when the variable was added.
            guard let route = try? RouteName(variable.name, form: variable.form).route,
                case let pattern = RequestPattern(route: route, source: .variable(variable.name)),
                let url = try? pattern.compiled()
            else { continue }
            routes["\(pattern.method ?? "") \(url.normal.origin)\(url.shape)", default: (pattern, url, [])].variables
                .append(variable)
        }
        for position in positions { variables[position] = nil }
        defer { mistakes = [] }
        return mistakes
            + routes.sorted { $0.key < $1.key }.flatMap { _, route in
                do {
                    return try stubs(in: route.variables, route.pattern).map { order, stub in
                        InstalledStub(
                            stub, url: route.url, layer: 0, order: Self.firstOrder + order, ignoresOrigin: false)
                    }
                } catch {
                    return [Self.failing(route.pattern, url: route.url, with: error)]
                }
            }
    }

    private func stubs(in variables: [Variable], _ pattern: RequestPattern) throws -> [(order: Int, stub: Stub)] {
        var stubs: [(order: Int, stub: Stub)] = []
        var plain: (name: String, reply: Reply)?
        for (name, _) in variables {
            let reply: Reply
            do {
                let whole = try SeedValue.joined(environment[name] ?? "", environment: environment)
                if let listed = try SeedValue.stubs(from: whole, route: pattern) {
                    stubs += listed
                    continue
                }
                reply = try SeedValue.reply(from: whole)
            } catch {
                throw Self.broken([name], error)
            }
            if let plain, plain.reply != reply {
                throw Self.broken(
                    [plain.name, name], SeedbedError.invalid("they give one route different values; remove one"))
            }
            plain = (name, reply)
        }
        guard let plain else { return stubs }
        var stub = Stub(pattern)
        stub.response.reply = plain.reply
        return stubs + [(Int(Int32.max), stub)]
    }

    /// For a name that lacks its scheme or was cut at an `=`, the URLs that it probably meant and what is wrong.
    private static func mistake(in pattern: RequestPattern, form: RouteName.Form, value: String) -> ([String], String)?
    {
        guard form != .portable else { return nil }
        let (path, query) = pattern.url.cut(at: "?")
        if form == .schemeless {
            return (["http://\(path)?*", "https://\(path)?*"], "the URL has no scheme; start it with https://")
        }
        guard SeedValue.startsWithRestOfName(value, isItemOpen: query?.pieces("&").last?.hasBytes("=") == false) else {
            return nil
        }
        guard query == nil else {
            return ([path + "?*"], "a name ends at its first \"=\", so write each \"=\" of the query as %3D")
        }
        let cause = "the value is not JSON; if the URL holds \"=\", where a name ends, percent-encode the whole route"
        return ([path + "?*", path + "%3D*/**?*", path + "=*/**?*"].filter { (try? URLPattern($0)) != nil }, cause)
    }

    private static func failing(_ pattern: RequestPattern, url: URLPattern, with error: any Error) -> InstalledStub {
        InstalledStub(Stub(pattern), url: url, layer: 0, order: 0, ignoresOrigin: false, defect: "\(error)")
    }

    private static func broken(_ names: [String], _ error: any Error) -> SeedbedError {
        .wrapping(error, in: "Broken seed " + names.map(RouteName.shown).joined(separator: " and "))
    }
}
#endif
