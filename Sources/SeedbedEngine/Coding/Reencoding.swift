#if HAS_ENGINE
/// Encodes the Swift values of a condition again, once the encoder of its set is known.
///
/// The arguments of a check are evaluated before the check is called, so they are first encoded without it.
package struct Reencoding: Sendable, Equatable {
    private var encode: (@Sendable () throws -> JSON)?

    /// For JSON that is never encoded again.
    package init() {}

    /// Keeps `encode` for later, unless the block of a set with an encoder is running, which has encoded it already.
    package init(_ encode: @escaping () throws -> JSON) {
        guard Stubs.currentEncoder == nil else { return }
        // The values need not be `Sendable`, and are only read.
        nonisolated(unsafe) let encode = encode
        self.encode = { try encode() }
    }

    /// What `encoder` makes of the values, or `nil` if the JSON is final.
    package func json(by encoder: JSONEncoder) throws -> JSON? {
        try encode.map { encode in try Stubs.$currentEncoder.withValue(encoder) { try encode() } }
    }

    /// The reencoding of two conditions combined into one. Each comes with the JSON that it has now.
    static func sum(_ first: (Reencoding, JSON), _ second: (Reencoding, JSON)) -> Reencoding {
        var sum = Reencoding()
        if first.0.encode != nil || second.0.encode != nil {
            sum.encode = { try (first.0.encode?() ?? first.1).adding(second.0.encode?() ?? second.1, at: "$") }
        }
        return sum
    }

    /// Always `true`, so that two conditions are compared by their JSON alone.
    package static func == (left: Reencoding, right: Reencoding) -> Bool { true }
}

extension RequestPattern {
    /// The pattern with the Swift values in its conditions encoded by `encoder`. A mistake is kept, as by a builder.
    package func encoded(by encoder: JSONEncoder?) -> RequestPattern {
        guard let encoder else { return self }
        var copy = self
        do {
            if let json = try conditions[JSONCondition.self]?.reencoding.json(by: encoder) {
                copy.conditions.set(JSONCondition(json: json))
            }
            if let json = try conditions[ExactJSONCondition.self]?.contained.reencoding.json(by: encoder) {
                copy.conditions.set(ExactJSONCondition(contained: JSONCondition(json: json)))
            }
            if let json = try conditions[VariablesCondition.self]?.reencoding.json(by: encoder) {
                copy.conditions.set(VariablesCondition(json: json))
            }
        } catch {
            copy.problem = problem ?? .wrapping(error)
        }
        return copy
    }
}
#endif
