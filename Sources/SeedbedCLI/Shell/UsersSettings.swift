import SeedbedHost

/// What the user has set in the environment of `seedctl` for the app.
enum UsersSettings {
    /// The user's own `SEEDBED_UNMATCHED`. It throws for a bad value, and for a misspelled name of any setting.
    ///
    /// - Parameter launcherPrefix: What the launcher wants before each name. A variable that has it comes first.
    static func policy(launcherPrefix: String = "") throws -> Stubs.Unmatched? {
        let variables = ProcessInfo.processInfo.environment
        if let name = variables.keys.filter(Setting.isMisspelled(variable:)).min() { throw Setting.unknown(name) }
        let value =
            Setting.usersPolicy(in: variables, launcherPrefix: launcherPrefix) ?? Setting.usersPolicy(in: variables)
        do {
            return try value.map(Stubs.Unmatched.named)
        } catch {
            throw SeedbedError.wrapping(error, in: Setting.unmatched.rawValue)
        }
    }

    /// The variables that pass that policy on to an app.
    static func variables() throws -> [String: String] {
        try policy().map { [Setting.unmatched.rawValue: $0.name] } ?? [:]
    }
}
