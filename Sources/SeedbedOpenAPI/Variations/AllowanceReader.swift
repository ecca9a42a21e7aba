import SeedbedChecks
import SeedbedEngine

/// Finds what a schema allows in place of each value of an answer. It counts only what the spec says in so many words.
final class AllowanceReader {
    /// What some schemas allow, whatever the value that they are applied to.
    private var known: [[ObjectIdentifier]: Allowance] = [:]

    /// - Parameter schemas: All that hold for the value.
    func allowance(for value: JSON, under schemas: [Schema]) throws -> Allowance? {
        guard !schemas.isEmpty else { return nil }
        var allowance = try own(of: schemas)
        guard value.members != nil || value.elements != nil else { return allowance }
        let all = try applying(schemas, to: value)
        for (index, element) in (value.elements ?? []).enumerated() {
            allowance.inner.append(
                try self.allowance(for: element, under: all.compactMap { $0.schema(forItem: index) }))
        }
        let isEntangled = all.contains(where: \.tiesMembersTogether)
        for member in value.members ?? [] {
            var inner = try self.allowance(
                for: member.value, under: all.flatMap { try $0.schemas(forProperty: member.key) })
            inner?.mayBeMissing =
                all.contains { $0.parts.properties[member.key] != nil }
                && !all.contains { $0.required.contains(member.key) }
            if isEntangled, let found = inner { inner = try narrowed(found, to: member.key, of: value, under: schemas) }
            allowance.inner.append(inner)
        }
        return allowance
    }

    private func own(of schemas: [Schema]) throws -> Allowance {
        let key = schemas.map(ObjectIdentifier.init)
        if let allowance = known[key] { return allowance }
        let reachable = try Self.expanded(schemas) { $0.parts.oneOf + $0.parts.anyOf }
        let listed = reachable.flatMap { $0.choices.joined() }
        var allowance = Allowance()
        let namesNull = reachable.contains(where: \.admitsNull) || listed.contains(.null)
        allowance.mayBeNull = try namesNull && accepts(.null, under: schemas)
        allowance.mayBeEmpty = try accepts(.array([]), under: schemas)
        allowance.hasFormat = reachable.contains { $0.format != nil || $0.pattern != nil }
        for choice in listed where try !allowance.choices.contains(choice) && accepts(choice, under: schemas) {
            allowance.choices.append(choice)
        }
        known[key] = allowance
        return allowance
    }

    /// What is left of a member's allowance where the object as a whole must stay valid.
    private func narrowed(_ allowance: Allowance, to key: String, of object: JSON, under schemas: [Schema]) throws
        -> Allowance
    {
        func allows(_ new: JSON?) throws -> Bool {
            var changed = object
            changed.set(new, at: [.key(key)])
            return try accepts(changed, under: schemas)
        }
        var narrowed = allowance
        narrowed.mayBeNull = try allowance.mayBeNull && allows(.null)
        narrowed.mayBeMissing = try allowance.mayBeMissing && allows(nil)
        narrowed.choices = try allowance.choices.filter(allows)
        return narrowed
    }

    /// The schemas, with those of their branches that the value takes.
    private func applying(_ schemas: [Schema], to value: JSON) throws -> [Schema] {
        try Self.expanded(schemas) { schema in
            var taken = (schema.parts.oneOf + schema.parts.anyOf).filter {
                !$0.possibleTypes.isDisjoint(with: Schema.Types(of: value))
            }
            if taken.count > 1 { taken = try taken.filter { try accepts(value, under: [$0]) } }
            if let discriminator = schema.parts.discriminator, let tag = value[discriminator.property]?.scalarText {
                taken += discriminator.targets.filter { $0.value == tag }.map(\.schema)
            }
            if let condition = schema.parts.condition {
                taken += [try accepts(value, under: [condition]) ? schema.parts.then : schema.parts.otherwise]
                    .compactMap { $0 }
            }
            return taken
        }
    }

    /// The schemas, all that they refer to, and what `further` gives for any of those.
    private static func expanded(_ schemas: [Schema], by further: (Schema) throws -> [Schema]) throws -> [Schema] {
        var all = Schema.flattened(schemas)
        var next = 0
        while next < all.count {
            let found = Schema.flattened(try further(all[next]))
            all += found.filter { schema in !all.contains { $0 === schema } }
            next += 1
        }
        return all
    }

    private func accepts(_ value: JSON, under schemas: [Schema]) throws -> Bool {
        try schemas.allSatisfy { try Validator(direction: .response).check(value, against: $0).isValid }
    }
}

extension Schema {
    /// Whether what one member may be depends on the others.
    fileprivate var tiesMembersTogether: Bool {
        parts.discriminator != nil || parts.condition != nil || parts.not != nil || !parts.dependentSchemas.isEmpty
            || !dependentRequired.isEmpty || propertyCount.least > 0
            || (parts.oneOf + parts.anyOf).count { $0.possibleTypes.contains(.object) } > 1
    }
}
