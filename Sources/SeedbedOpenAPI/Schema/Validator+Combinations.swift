import SeedbedEngine

extension Validator {
    func checkCombinations(_ value: JSON, _ schema: Schema, _ verdict: inout Verdict) throws {
        if let reference = schema.parts.reference { verdict.merge(try apply(reference: reference, to: value)) }
        for part in schema.parts.allOf where !isSettled(verdict) { verdict.merge(try apply(part, to: value)) }
        if isSettled(verdict) { return }

        if let named = try discriminated(value, schema) {
            verdict.merge(named)
        } else {
            if !schema.parts.anyOf.isEmpty {
                verdict.merge(try choose(schema.parts.anyOf, value, schema, onlyOne: false))
            }
            if !schema.parts.oneOf.isEmpty {
                verdict.merge(try choose(schema.parts.oneOf, value, schema, onlyOne: true))
            }
        }
        if let forbidden = schema.parts.not, try trial(forbidden, on: value).isValid {
            verdict.violations.append(violation(forbidden, "\(shown(value)), which the spec rules out with \"not\""))
        }
        if let condition = schema.parts.condition {
            let outcome = try trial(condition, on: value)
            if outcome.isValid { verdict.merge(outcome) }
            if let next = outcome.isValid ? schema.parts.then : schema.parts.otherwise {
                verdict.merge(try apply(next, to: value))
            }
        }
    }

    /// The verdict of the schema that the value's discriminator names, or `nil` if it leaves the choice open.
    private func discriminated(_ value: JSON, _ schema: Schema) throws -> Verdict? {
        guard let discriminator = schema.parts.discriminator, value.members != nil else { return nil }
        let step = Violation.Step.key(discriminator.property)
        guard let tag = value[discriminator.property] else {
            let property = schema.inner { $0.parts.properties[discriminator.property] }
            if property.map(isOneWay) == true || isOneWayProperty(discriminator.property) { return nil }
            return Verdict(violations: [violation(schema, below: step, "missing, the spec requires it")])
        }
        if let target = discriminator.targets.first(where: { $0.value == tag.scalarText })?.schema {
            // An heir that has led here, by way of its parent, does not take a sibling's name.
            let heirs = discriminator.targets.filter { heir in
                heir.schema !== schema && active.contains { $0 === heir.schema }
            }
            let isKin = heirs.contains { heir in
                heir.schema.flattened.contains { $0 === target } || target.flattened.contains { $0 === heir.schema }
            }
            guard !heirs.isEmpty, !isKin else { return try apply(target, to: value) }
            return Verdict(violations: [notAmong(heirs.map { .string($0.value) }, tag, schema, below: step)])
        }
        // Many specs leave the mapping out, and give each branch's property its own constant.
        let branches = schema.parts.oneOf + schema.parts.anyOf
        guard !branches.isEmpty, branches.allSatisfy({ $0.parts.reference != nil }),
            !branches.contains(where: { $0.mayFix(discriminator.property) })
        else { return nil }
        let names = discriminator.targets.map { JSON.string($0.value) }
        return Verdict(violations: [notAmong(names, tag, schema, below: step)])
    }

    private func choose(_ branches: [Schema], _ value: JSON, _ schema: Schema, onlyOne: Bool) throws -> Verdict {
        let isOutermost = remembered == nil && subject != nil
        if isOutermost { remembered = [:] }
        defer { if isOutermost { remembered = nil } }
        var verdict = Verdict()
        var passed = 0
        for branch in branches where passed == 0 || onlyOne || tracksEvaluated {
            let outcome = try trial(branch, on: value)
            guard outcome.isValid else { continue }
            passed += 1
            verdict.merge(outcome)
        }
        if passed == 0 {
            return try isQuick ? Verdict(violations: [violation(schema, "")]) : nearestMiss(branches, value, schema)
        }
        if onlyOne && passed > 1 {
            verdict.violations.append(
                violation(schema, "it fits \(passed) branches of oneOf, the spec wants exactly one"))
        }
        return verdict
    }

    /// Explains a value that fits no branch, by the branch that its author most likely meant.
    private func nearestMiss(_ branches: [Schema], _ value: JSON, _ schema: Schema) throws -> Verdict {
        var types: Schema.Types = []
        var choices: [JSON] = []
        var best: (verdict: Verdict, wrongTags: Int)?
        for branch in branches {
            let verdict = try apply(branch, to: value)
            switch verdict.violations.first(where: { $0.path.count == path.count })?.kind {
            case .type(let wanted): types.formUnion(wanted)
            case .choice(let wanted): choices += wanted
            default:
                let wrongTags = verdict.violations.count {
                    if case .choice = $0.kind { $0.path.count == path.count + 1 } else { false }
                }
                if let best, (best.wrongTags, best.verdict.violations.count) <= (wrongTags, verdict.violations.count) {
                    continue
                }
                best = (verdict, wrongTags)
            }
        }
        if let best { return best.verdict }
        return Verdict(violations: [
            choices.isEmpty ? mismatch(value, wanted: types, by: schema) : notAmong(choices, value, schema)
        ])
    }
}

extension Schema {
    /// Whether it only leads to one other schema, as far as properties and branches go.
    var isWrapper: Bool {
        parts.properties.isEmpty && parts.oneOf.isEmpty && parts.anyOf.isEmpty && parts.discriminator == nil
            && parts.allOf.count + (parts.reference == nil ? 0 : 1) == 1
    }

    /// Whether it, or perhaps a branch of it, lists the values of `property`.
    func mayFix(_ property: String) -> Bool {
        flattened.contains { schema in
            !schema.parts.oneOf.isEmpty || !schema.parts.anyOf.isEmpty
                || schema.parts.properties[property]?.flattened.contains { !$0.choices.isEmpty } == true
        }
    }
}
