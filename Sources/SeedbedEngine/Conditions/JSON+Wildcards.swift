#if HAS_ENGINE
extension JSON {
    /// The value in a condition that matches whatever is present.
    package static let any = JSON.object([Member("$any", .bool(true))])
    /// The value in a condition that matches only where nothing is present.
    package static let absent = JSON.object([Member("$absent", .bool(true))])
    /// The value in a condition that matches strings of a form.
    package static func glob(_ pattern: String) -> JSON { .object([Member("$glob", .string(pattern))]) }

    /// What this value stands for in a condition, if it is `$any`, `$absent`, `$glob` or `$regex`.
    package var wildcard: ValueCondition? {
        guard case .object(let members) = self, members.count == 1 else { return nil }
        switch (members[0].key, members[0].value) {
        case ("$any", .bool(true)): return .any
        case ("$absent", .bool(true)): return .absent
        case ("$glob", .string(let pattern)): return .glob(pattern)
        case ("$regex", .string(let pattern)): return .regex(pattern)
        default: return nil
        }
    }

    /// Whether it has no wildcard at any depth.
    package var isLiteral: Bool { wildcard == nil && (innerValues ?? []).allSatisfy(\.isLiteral) }

    /// Throws for a `$glob` or an `$absent` that cannot mean what it was written for.
    func validateWildcards() throws {
        if let wildcard { return try wildcard.validate() }
        for member in members ?? [] {
            switch member.key {
            case "$glob": throw SeedbedError.invalid(#"$glob takes a string and stands alone, as in {"$glob": "a*"}"#)
            case "$regex" where member.value.string == nil:
                throw SeedbedError.invalid(#"$regex takes a string, as in {"$regex": "[0-9]+"}"#)
            case "$absent":
                throw SeedbedError.invalid(
                    #"$absent stands alone, as {"$absent": true}; for a value that is present, write {"$any": true}"#)
            default: try member.value.validateWildcards()
            }
        }
        guard let elements else { return }
        guard elements.drop(while: { $0 != .absent }).allSatisfy({ $0 == .absent }) else {
            throw SeedbedError.invalid("a list has no gaps, so $absent can stand only at its end")
        }
        for element in elements { try element.validateWildcards() }
    }
}
#endif
