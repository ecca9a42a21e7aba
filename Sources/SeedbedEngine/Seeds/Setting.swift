#if HAS_ENGINE
/// The names that a launch is configured by, and the flag.
package enum Setting: String, CaseIterable, Sendable {
    case unmatched = "SEEDBED_UNMATCHED"
    case file = "SEEDBED_FILE"
    case stubs = "SEEDBED_STUBS"
    /// A stub file with the rules and collections of a test, so that `stubs` stays free for the user.
    case rules = "SEEDBED_RULES"
    case now = "SEEDBED_NOW"
    case log = "SEEDBED_LOG"
    /// `PORT:TOKEN` of a test process that answers live.
    case live = "SEEDBED_LIVE"
    /// The file in which to list the requests that had no stub.
    case misses = "SEEDBED_MISSES"

    package static let flag = "UI-TESTING"
    /// Names the folder for the traffic pages of failed tests. An app does not read it.
    package static let reports = "SEEDBED_REPORTS"
    /// Names the one failure or variation to try. An app does not read it.
    package static let failure = "SEEDBED_FAILURE"
    /// Says when a test with `Stubs(recording:)` records. An app does not read it.
    package static let record = "SEEDBED_RECORD"
    /// Names the hosts that a test process may reach from no scope. An app does not read it.
    package static let realHosts = "SEEDBED_REAL_HOSTS"
    /// Repeats a value of `unmatched` that Seedbed wrote, so that later seeding can tell it from the user's own.
    package static let seededPolicy = "SEEDBED_UNMATCHED_SEEDED"
    /// The variables that steer a test or `seedctl`, and that are no seeds. A name that is not listed counts as misspelled.
    private static let testOnlyNames = [reports, failure, record, realHosts]
    package static let prefix = "SEEDBED_"
    /// Starts the name of a variable that holds a piece of a long value.
    package static let partPrefix = "SEEDBED_PART_"

    /// Whether the arguments, without the program's name, switch seeding on.
    ///
    /// `UI-TESTING false`, as Maestro passes it, switches seeding off. Any other word after `UI-TESTING` is taken for an
    /// argument of the app's own. `-UI-TESTING` is also switched off by `0` and `no`.
    package static func hasFlag(in arguments: [String]) -> Bool {
        arguments.indices.contains { index in
            let (word, next) = (arguments[index].trimmed, arguments.dropFirst(index + 1).first?.trimmed ?? "")
            return word == flag && !next.equalsIgnoringCase("false")
                || word == "-" + flag && boolean(next) != false
        }
    }

    /// The name and any attached value of an argument that starts with `SEEDBED_`, with a dash or without.
    package static func split(argument: String) -> (name: String, value: String?)? {
        let word = argument.trimmed
        let text = word.hasPrefix("-") ? String(word.dropFirst()) : word
        guard text.hasPrefix(prefix) else { return nil }
        let (name, value) = text.cut(at: "=")
        return (name, value)
    }

    package static func boolean(_ text: String) -> Bool? {
        switch text.trimmed.lowercased() {
        case "1", "yes", "true": true
        case "0", "no", "false": false
        default: nil
        }
    }

    /// Whether a variable's name is none of Seedbed's, but starts like one or differs from one only in case or spaces.
    package static func isMisspelled(variable name: String) -> Bool {
        let word = name.trimmed
        guard String(lossy: word.utf8.prefix(prefix.utf8.count)).equalsIgnoringCase(prefix) else { return false }
        return !isKnown(variable: name) && (word.hasPrefix(prefix) || isKnown(variable: word.uppercased()))
    }

    private static func isKnown(variable name: String) -> Bool {
        Setting(rawValue: name) != nil || name == seededPolicy || testOnlyNames.contains(name)
            || name.hasPrefix(partPrefix)
            || name.hasPrefix(RouteName.portablePrefix)
    }

    /// The error for a misspelled name, with the nearest known one.
    package static func unknown(_ name: String) -> SeedbedError {
        let guess = nearest(to: name, among: allCases.map(\.rawValue) + testOnlyNames + [RouteName.portablePrefix])
        return .invalid("Broken seed \(quoted(name)): Seedbed has no such setting; did you mean \(guess)?")
    }

    /// The value of `SEEDBED_UNMATCHED` among these variables, unless Seedbed wrote it.
    ///
    /// - Parameters:
    ///   - variables: An environment.
    ///   - launcherPrefix: What a launcher wants before each name, such as `SIMCTL_CHILD_`.
    package static func usersPolicy(in variables: [String: String], launcherPrefix: String = "") -> String? {
        let value = variables[launcherPrefix + unmatched.rawValue]
        return value == variables[launcherPrefix + seededPolicy] ? nil : value
    }

    /// Whether a variable carries stubs or says where they are. `SEEDBED_LOG` does neither.
    package static func isSeed(variable name: String) -> Bool {
        name != log.rawValue && !testOnlyNames.contains(name)
            && (name.hasPrefix(prefix) || RouteName.form(of: name) != nil)
    }

    /// Whether an argument names a setting that carries stubs or says where they are.
    package static func isSeed(argument: String) -> Bool {
        guard let name = split(argument: argument)?.name, let setting = Setting(rawValue: name) else { return false }
        return setting != log && setting != unmatched
    }

    /// The variables without the seeds. The user's own policy stays. So does a misspelled name, so that the app can
    /// report it.
    package static func withoutSeeds(_ variables: [String: String]) -> [String: String] {
        var kept = variables.filter { !isSeed(variable: $0.key) || isMisspelled(variable: $0.key) }
        kept[unmatched.rawValue] = usersPolicy(in: variables)
        return kept
    }

    /// The arguments with the flag once, and without the settings that carry seeds.
    package static func reseeded(arguments: [String]) -> [String] {
        var kept: [String] = []
        var rest = arguments[...]
        while let argument = rest.popFirst() {
            if isSeed(argument: argument) {
                if !argument.utf8.contains(ASCII.equals) { _ = rest.popFirst() }
            } else {
                kept.append(argument)
            }
        }
        return hasFlag(in: kept) ? kept : kept + [flag]
    }
}
#endif
