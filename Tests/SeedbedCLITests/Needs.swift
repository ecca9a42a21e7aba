import TestSupport
import Testing

extension Trait where Self == ConditionTrait {
    /// Skips the test where a program is missing.
    static func needs(_ program: String) -> Self {
        .enabled(if: isInstalled(program), "It needs \(program), which is not on the PATH.")
    }
}
