#if HAS_ENGINE
import Foundation

/// The names that a launch is configured by, and the flag.
package enum Setting: String, CaseIterable, Sendable {
    case unmatched = "SEEDBED_UNMATCHED"
    case file = "SEEDBED_FILE"
    case stubs = "SEEDBED_STUBS"
    case log = "SEEDBED_LOG"
    /// `PORT:TOKEN` of a test process that answers live.
    case live = "SEEDBED_LIVE"

    package static let flag = "UI-TESTING"
    package static let prefix = "SEEDBED_"
    /// Starts the name of a variable that holds a piece of a long value.
    package static let partPrefix = "SEEDBED_PART_"

    /// Whether the arguments, without the program's name, switch seeding on.
    package static func hasFlag(in arguments: [String]) -> Bool {
        arguments.indices.contains { index in
            arguments[index] == flag
                || arguments[index] == "-" + flag && arguments.dropFirst(index + 1).first.flatMap(boolean) != false
        }
    }

    package static func boolean(_ text: String) -> Bool? {
        switch text.trimmed.lowercased() {
        case "1", "yes", "true": true
        case "0", "no", "false": false
        default: nil
        }
    }

    /// A warning, if the name looks like one of Seedbed's and is none.
    package static func warning(forVariable name: String) -> String? {
        guard name.hasPrefix(prefix), Setting(rawValue: name) == nil, !name.hasPrefix(partPrefix),
            !name.hasPrefix(RouteName.portablePrefix)
        else { return nil }
        return warning(forUnknown: name, kind: "variable")
    }

    static func warning(forUnknown name: String, kind: String) -> String {
        let guess = nearest(to: name, among: allCases.map(\.rawValue) + [RouteName.portablePrefix])
        return "Unknown \(kind) \(shortened(name)) is ignored; did you mean \(guess)?"
    }

    /// Whether a variable carries stubs or says where they are. `SEEDBED_LOG` does neither.
    package static func isSeed(variable name: String) -> Bool {
        name != log.rawValue && (name.hasPrefix(prefix) || RouteName.form(of: name) != nil)
    }

    /// Whether an argument names a setting that carries seeds.
    package static func isSeed(argument: String) -> Bool {
        argument.hasPrefix("-" + prefix) && argument.cut(at: "=").before != "-" + log.rawValue
    }

    /// The arguments with the flag once, and without the settings that carry seeds.
    package static func reseeded(arguments: [String]) -> [String] {
        var kept: [String] = []
        var rest = arguments[...]
        while let argument = rest.popFirst() {
            if isSeed(argument: argument) {
                if !argument.utf8.contains(0x3D) { _ = rest.popFirst() }
            } else {
                kept.append(argument)
            }
        }
        return hasFlag(in: kept) ? kept : kept + [flag]
    }
}
#endif
