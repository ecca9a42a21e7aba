#if HAS_ENGINE
/// What a launch's arguments and environment say, read once.
package struct Seeds: Sendable {
    /// Answers from the seeds. After a bad file or setting it fails every request.
    ///
    /// Variables keyed by URL leave other requests to the real session. A stub file brings the policy `fail`.
    package let engine = Engine(unmatched: .network, keepsJournal: false)
    package private(set) var logs = false
    /// The test process to ask in place of the engine, and the value of `SEEDBED_UNMATCHED` to tell it.
    package private(set) var live: (port: UInt16, token: String, policy: Stubs.Unmatched?)?
    /// False only if nothing can look at a request's cookies. Any condition on a header counts.
    package private(set) var looksAtCookies = false
    /// Lines for standard error.
    package private(set) var warnings: [String] = []

    /// - Parameter arguments: The arguments without the program's name.
    package init(arguments: [String], environment: [String: String]) {
        do {
            try apply(settings(arguments: arguments, environment: environment), environment: environment)
            try readRoutes(in: environment)
            let heeded = [Setting.live.rawValue, Setting.unmatched.rawValue]
            let isOther = { (name: String) in !heeded.contains(name) && Setting.isSeed(variable: name) }
            if live != nil, let name = environment.keys.filter(isOther).min() {
                warnings.append("\(RouteName.shown(name)) is ignored, since the test's process answers live.")
            }
        } catch {
            live = nil
            warnings.append("Every request will fail. \(error)")
            engine.close(reason: "\(error)")
        }
    }

    private func settings(arguments: [String], environment: [String: String]) throws -> [String: String] {
        var settings: [String: String] = [:]
        for setting in Setting.allCases { settings[setting.rawValue] = environment[setting.rawValue] }
        var rest = arguments[...]
        while let argument = rest.popFirst() {
            guard let (name, attached) = Setting.split(argument: argument) else { continue }
            guard Setting(rawValue: name) != nil else { throw Setting.unknown(name) }
            guard let value = attached ?? rest.popFirst() else {
                throw SeedbedError.invalid("Broken seed \(name): the argument has no value after it")
            }
            settings[name] = value
        }
        return settings
    }

    private mutating func apply(_ settings: [String: String], environment: [String: String]) throws {
        var stubs = Stubs()
        var policy: Stubs.Unmatched?
        for setting in [Setting.log, .file, .stubs, .rules, .unmatched, .now, .live, .misses] {
            guard let value = settings[setting.rawValue]?.trimmed else { continue }
            do {
                guard !value.isEmpty || setting == .log else { throw SeedbedError.invalid("the value is empty") }
                switch setting {
                case .log:
                    guard let flag = value.isEmpty ? false : Setting.boolean(value) else {
                        throw SeedbedError.invalid("\(quoted(value)) is neither 1 nor 0")
                    }
                    logs = flag
                case .file: stubs.append(try StubFile.load(value))
                case .stubs, .rules:
                    let value = try SeedValue.joined(value, environment: environment)
                    let text = value.utf8.contains(ASCII.openBrace) ? nil : base64Decoded(value)
                    let newer = try StubFile.parse(text ?? Data(value.utf8), name: setting.rawValue, folder: ".")
                    let older = stubs.rules
                    stubs.append(newer)
                    stubs.rules = newer.rules + older
                case .unmatched: policy = try .named(value)
                case .now: stubs.now = try Date(instant: value)
                case .misses: engine.observe(MissFile.observer(appendingTo: value))
                case .live:
                    guard case (let digits, let token?) = value.cut(at: ":"), let port = UInt16(digits) else {
                        throw SeedbedError.invalid("the value is not PORT:TOKEN; let the live launch set it")
                    }
                    live = (port, token, policy)
                }
            } catch {
                throw SeedbedError.wrapping(error, in: "Broken seed \(setting.rawValue)")
            }
        }
        let hasFile = [Setting.file, .stubs, .rules].contains { settings[$0.rawValue] != nil }
        stubs.unmatched = policy ?? stubs.unmatched ?? (hasFile ? .fail : nil)
        warnings += stubs.warnings
        looksAtCookies =
            live != nil || (stubs.all + stubs.rules.map(\.stub)).contains(where: \.pattern.conditions.readsHeaders)
        try engine.add(stubs)
    }

    private mutating func readRoutes(in environment: [String: String]) throws {
        let routes = RouteVariables(environment: environment)
        for (name, value) in environment {
            if let form = RouteName.form(of: name) {
                if let mistake = try routes.add(name: name, form: form, value: value) { warnings.append(mistake) }
                looksAtCookies = looksAtCookies || SeedValue.mayHaveConditions(value)
            } else if Setting.isMisspelled(variable: name) {
                throw Setting.unknown(name)
            }
        }
        engine.add(deferred: routes)
    }
}
#endif
