#if HAS_ENGINE
/// The encoder and the decoder that a set of stubs was given.
package struct JSONCoding: Sendable {
    package let encoder: JSONEncoder?
    package let decoder: JSONDecoder?

    package init(encoder: JSONEncoder?, decoder: JSONDecoder?) { (self.encoder, self.decoder) = (encoder, decoder) }

    /// The coding of a set that stands in one with `outer`. An encoder of its own is never paired with another's decoder.
    package func inside(_ outer: JSONCoding) -> JSONCoding {
        encoder != nil ? self : JSONCoding(encoder: outer.encoder, decoder: decoder ?? outer.decoder)
    }
}

/// Encodes the Swift values of a condition again, once the encoder of its set is known.
///
/// The arguments of a check are evaluated before the check is called, so they are first encoded without it.
package struct Reencoding: Sendable, Equatable {
    private var encode: (@Sendable () throws -> JSON)?

    /// For JSON that is final.
    package init() {}

    /// Inside the block of a set with an encoder, the first encoding is final.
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

    /// That of the sum of two conditions, given each one's present JSON.
    static func sum(_ first: (Reencoding, JSON), _ second: (Reencoding, JSON)) -> Reencoding {
        var sum = Reencoding()
        if first.0.encode != nil || second.0.encode != nil {
            sum.encode = { try (first.0.encode?() ?? first.1).adding(second.0.encode?() ?? second.1, at: "$") }
        }
        return sum
    }

    /// Conditions are equal if their JSON is, however that came about.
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
            if let json = try conditions[VariablesCondition.self]?.reencoding.json(by: encoder) {
                copy.conditions.set(VariablesCondition(json: json))
            }
        } catch {
            copy.problem = problem ?? .wrapping(error)
        }
        return copy
    }
}

extension Engine {
    /// The coding of the first set that has one, here or else in the scopes around. Read it under the lock.
    var inheritedCoding: JSONCoding? { coding ?? outer.first { $0.coding != nil }?.coding }
}
#endif
