import Foundation

/// What a launch's arguments and environment say, read once.
package struct Seeds: Sendable {
    /// Answers from the seeds. After a bad file or setting it fails every request.
    package let engine = Engine(unmatched: .network, keepsJournal: false)
    package private(set) var logs = false
    /// The test process to ask in place of the engine.
    package private(set) var live: (port: UInt16, token: String)?
    /// False only if nothing can look at a request's cookies. Any condition on a header counts.
    package private(set) var looksAtCookies = false
    /// Lines for standard error.
    package private(set) var warnings: [String] = []

    /// - Parameter arguments: The arguments without the program's name.
    package init(arguments: [String], environment: [String: String]) {
        do {
            try apply(settings(arguments: arguments, environment: environment))
            try readRoutes(in: environment)
            let isOther = { $0 != Setting.live.rawValue && Setting.isSeed(variable: $0) }
            if live != nil, let name = environment.keys.filter(isOther).min() {
                warnings.append("\(RouteName.shown(name)) is ignored, since the test's process answers live.")
            }
        } catch {
            live = nil
            warnings.append("Every request will fail. \(error)")
            engine.close(reason: "\(error)")
        }
    }

    private mutating func settings(arguments: [String], environment: [String: String]) throws -> [Setting: String] {
        var settings: [Setting: String] = [:]
        for setting in Setting.allCases { settings[setting] = environment[setting.rawValue] }
        var rest = arguments[...]
        while let argument = rest.popFirst() {
            guard argument.hasPrefix("-" + Setting.prefix) else { continue }
            let (name, attached) = String(argument.dropFirst()).cut(at: "=")
            guard let setting = Setting(rawValue: name) else {
                warnOfUnknown(name, kind: "argument")
                continue
            }
            guard let value = attached ?? rest.popFirst() else {
                throw SeedbedError.invalid("Broken seed \(name): the argument has no value after it")
            }
            settings[setting] = value
        }
        return settings
    }

    private mutating func apply(_ settings: [Setting: String]) throws {
        var stubs = Stubs()
        for setting in [Setting.log, .file, .stubs, .unmatched, .live] {
            guard let value = settings[setting] else { continue }
            do {
                guard !value.isEmpty || setting == .log else { throw SeedbedError.invalid("the value is empty") }
                switch setting {
                case .log:
                    guard let flag = value.isEmpty ? false : Setting.boolean(value) else {
                        throw SeedbedError.invalid("\(quoted(value)) is neither 1 nor 0")
                    }
                    logs = flag
                case .file: stubs.append(try StubFile.load(value))
                case .stubs:
                    let text = value.utf8.contains(0x7B) ? nil : base64Decoded(value)
                    stubs.append(try StubFile.parse(text ?? Data(value.utf8), name: setting.rawValue, folder: "."))
                case .unmatched: stubs.unmatched = try .named(value)
                case .live:
                    guard case (let digits, let token?) = value.cut(at: ":"), let port = UInt16(digits) else {
                        throw SeedbedError.invalid("the value is not PORT:TOKEN; let the live launch set it")
                    }
                    live = (port, token)
                }
            } catch {
                throw SeedbedError.wrapping(error, in: "Broken seed \(setting.rawValue)")
            }
        }
        warnings += stubs.warnings
        looksAtCookies = live != nil || stubs.all.contains { !$0.pattern.conditions.headers.isEmpty }
        try engine.add(stubs)
    }

    private mutating func warnOfUnknown(_ name: String, kind: String) {
        let guess = nearest(to: name, among: Setting.allCases.map(\.rawValue) + [RouteName.portablePrefix])
        warnings.append("Unknown \(kind) \(shortened(name)) is ignored; did you mean \(guess)?")
    }

    // MARK: Routes

    private typealias Variable = (name: String, value: String)

    private mutating func readRoutes(in environment: [String: String]) throws {
        var routes = [String: Locked<[Variable]>](minimumCapacity: environment.count)
        for (name, value) in environment {
            guard let form = RouteName.form(of: name) else {
                if name.hasPrefix(Setting.prefix), Setting(rawValue: name) == nil, !name.hasPrefix(Setting.partPrefix) {
                    warnOfUnknown(name, kind: "variable")
                }
                continue
            }
            do {
                let pattern = RequestPattern(route: try RouteName(name, form: form).route, source: .variable(name))
                if let (urls, cause) = Self.mistake(in: pattern, form: form, value: value) {
                    let error = Self.broken([name], SeedbedError.invalid(cause))
                    warnings.append(error.message)
                    for url in urls {
                        let wide = RequestPattern(method: pattern.method, url: url, source: pattern.source)
                        engine.table.add(DeferredRoute(wide, url: try wide.compiled()) { throw error })
                    }
                    continue
                }
                looksAtCookies = looksAtCookies || SeedValue.mayHaveConditions(value)
                let url = try pattern.compiled()
                let key = (pattern.method ?? "") + " " + url.normal.origin + url.shape
                if let variables = routes[key] {
                    variables.withLock { $0.append((name, value)) }
                    continue
                }
                let variables = Locked([(name: name, value: value)])
                routes[key] = variables
                engine.table.add(DeferredRoute(pattern, url: url) { try Self.stubs(in: variables.value, pattern, environment) })
            } catch {
                // With no route to go by, any request might be the one that was meant.
                throw Self.broken([name], error)
            }
        }
    }

    /// A name that cannot mean what it says: the URLs that it probably meant, and what is wrong.
    private static func mistake(in pattern: RequestPattern, form: RouteName.Form, value: String) -> ([String], String)?
    {
        guard form != .portable else { return nil }
        let (path, query) = pattern.url.cut(at: "?")
        if form == .schemeless {
            return (["http://\(path)?*", "https://\(path)?*"], "the URL has no scheme; start it with https://")
        }
        guard SeedValue.startsWithRestOfName(value, mayBeJSON: query?.pieces("&").last?.contains("=") == false) else {
            return nil
        }
        guard query == nil else {
            return ([path + "?*"], "a name ends at its first \"=\", so write each \"=\" of the query as %3D")
        }
        let cause = "the value is not JSON; if the URL holds \"=\", where a name ends, percent-encode the whole route"
        return ([path + "?*", path + "%3D*/**?*", path + "=*/**?*"].filter { (try? URLPattern($0)) != nil }, cause)
    }

    private static func stubs(
        in variables: [Variable], _ pattern: RequestPattern, _ environment: [String: String]
    ) throws -> [(order: Int, stub: Stub)] {
        var stubs: [(order: Int, stub: Stub)] = []
        var plain: (name: String, reply: Reply)?
        for (name, value) in variables.sorted(by: { $0.name < $1.name }) {
            let reply: Reply
            do {
                let whole = try SeedValue.joined(value, environment: environment)
                if let listed = try SeedValue.stubs(from: whole, route: pattern) {
                    stubs += listed
                    continue
                }
                reply = try SeedValue.reply(from: whole)
            } catch {
                throw broken([name], error)
            }
            if let plain, plain.reply != reply {
                throw broken(
                    [plain.name, name], SeedbedError.invalid("they give one route different values; remove one"))
            }
            plain = (name, reply)
        }
        guard let plain else { return stubs }
        var stub = Stub(pattern)
        stub.response.reply = plain.reply
        return stubs + [(Int(Int32.max), stub)]
    }

    private static func broken(_ names: [String], _ error: any Error) -> SeedbedError {
        .wrapping(error, in: "Broken seed " + names.map(RouteName.shown).joined(separator: " and "))
    }
}
