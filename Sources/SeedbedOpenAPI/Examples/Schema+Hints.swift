import SeedbedEngine

extension Schema {
    /// Alternatives of which a value takes one. Each is the schemas that then hold.
    struct Branching {
        let owner: Schema
        let branches: [[Schema]]
        var isExclusive = false
    }

    /// - Parameter all: The schemas that are already known to hold.
    func branchings(among all: [Schema]) -> [Branching] {
        var found: [Branching] = []
        if !parts.oneOf.isEmpty {
            found.append(Branching(owner: self, branches: parts.oneOf.map { [$0] }, isExclusive: true))
        }
        if !parts.anyOf.isEmpty { found.append(Branching(owner: self, branches: parts.anyOf.map { [$0] })) }
        if found.isEmpty, let heirs = parts.discriminator?.targets.map(\.schema), !heirs.isEmpty {
            let isKnown = heirs.contains { heir in all.contains { $0 === heir } }
            found.append(Branching(owner: self, branches: isKnown ? [[]] : heirs.map { [$0] } + [[]]))
        }
        if let condition = parts.condition {
            let branches = [[condition, parts.then], [parts.otherwise]].map { $0.compactMap { $0 } }
            found.append(Branching(owner: self, branches: branches))
        }
        return found
    }

    /// Whether it says in so many words that `null` will do.
    var admitsNull: Bool { isNullable || types != .all && types.contains(.null) }

    /// The types that `all` allow together. Where none states a type, their other keywords hint at it.
    static func likelyTypes(of all: [Schema]) -> Types {
        let stated = all.reduce(Types.all) { $0.intersection($1.types) }
        guard stated == .all else { return stated }
        return all.lazy.compactMap(\.impliedTypes).first ?? .all
    }

    /// The types that a value may have, by way of any branch.
    var possibleTypes: Types {
        var types: Types = []
        var seen: Set<ObjectIdentifier> = []
        var waiting = [self]
        while let schema = waiting.popLast() {
            guard seen.insert(ObjectIdentifier(schema)).inserted else { continue }
            let all = schema.flattened
            let own = Self.likelyTypes(of: all)
            let branches = all.flatMap { $0.parts.oneOf + $0.parts.anyOf }
            if own == .all && !branches.isEmpty { waiting += branches } else { types.formUnion(own) }
        }
        return types
    }

    /// Whether a value is likely to be an object or an array.
    var isNested: Bool {
        let types = possibleTypes
        return types != .all && !types.isDisjoint(with: [.object, .array])
    }

    /// How many objects and arrays a value of `all` must hold.
    static func requiredNesting(of all: [Schema]) -> Int {
        let required = Set(all.flatMap(\.required))
        return all.reduce(0) { count, schema in
            count + (schema.parts.items?.isNested == true ? 1 : 0)
                + schema.parts.properties.count { required.contains($0.key) && $0.value.isNested }
        }
    }

    private var impliedTypes: Types? {
        if let listed = choices.first { return listed.reduce([]) { $0.union(Types(of: $1)) } }
        if !parts.properties.isEmpty || !required.isEmpty || parts.additionalProperties != nil { return .object }
        if parts.items != nil || !parts.prefixItems.isEmpty || parts.contains != nil { return .array }
        if !minimums.isEmpty || !maximums.isEmpty || multipleOf != nil { return .number }
        return pattern != nil || length.least > 0 ? .string : nil
    }
}
