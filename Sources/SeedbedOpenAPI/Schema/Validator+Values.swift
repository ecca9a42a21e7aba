import SeedbedEngine

extension Validator {
    func checkScalar(_ value: JSON, _ schema: Schema, _ verdict: inout Verdict) throws {
        for choices in schema.choices where !choices.contains(where: value.isSame) {
            verdict.violations.append(notAmong(choices, value, schema))
        }
        func fail(_ found: @autoclosure () -> String, _ wanted: String) {
            verdict.violations.append(violation(schema, "\(found()), the spec wants \(wanted)"))
        }
        if let text = value.string {
            if schema.length.least > 0 || schema.length.most < .max {
                let count = text.unicodeScalars.count
                if let wanted = schema.length.complaint(about: count) { fail(counted(count, "character"), wanted) }
            }
            if let pattern = schema.pattern, try !pattern.matches(text) {
                fail(shown(value), "a match for \(shortened(pattern.text))")
            }
        } else if let number = value.number {
            for bound in schema.minimums where number < bound.limit || bound.isExclusive && number == bound.limit {
                fail(shown(value), "\(bound.isExclusive ? "more than" : "at least") \(bound.limit)")
            }
            for bound in schema.maximums where number > bound.limit || bound.isExclusive && number == bound.limit {
                fail(shown(value), "\(bound.isExclusive ? "less than" : "at most") \(bound.limit)")
            }
            if let step = schema.multipleOf, !number.isMultiple(of: step) {
                fail(shown(value), "a multiple of \(step)")
            }
        }
        if let format = schema.format, try !Format.admits(value, as: format) {
            let misfit = violation(schema, "\(shown(value)), the spec wants the format \(format)")
            if isStrict { verdict.violations.append(misfit) } else { verdict.formatMisfits.append(misfit) }
        }
    }

    func notAmong(_ choices: [JSON], _ value: JSON, _ schema: Schema, below step: Violation.Step? = nil) -> Violation {
        violation(
            schema, kind: .choice(choices), below: step,
            "\(shown(value)), the spec wants \(alternatives(choices.map { shortened($0.compactText(), to: 60) }))")
    }

    // MARK: Arrays

    func checkArray(_ elements: [JSON], _ schema: Schema, _ verdict: inout Verdict) throws {
        if let wanted = schema.itemCount.complaint(about: elements.count) {
            verdict.violations.append(violation(schema, "\(counted(elements.count, "item")), the spec wants \(wanted)"))
        }
        var seen: Set<[UInt8]> = []
        var contained = 0
        for (index, element) in elements.enumerated() where !isSettled(verdict) {
            if let item = schema.schema(forItem: index) {
                verdict.merge(try descending(to: .index(index)) { try apply(item, to: element) })
                if tracksEvaluated { verdict.evaluated.insert(index) }
            }
            if let wanted = schema.parts.contains,
                try descending(to: .index(index), { try trial(wanted, on: element) }).isValid
            {
                contained += 1
                if tracksEvaluated { verdict.evaluated.insert(index) }
            }
            if schema.hasUniqueItems && !seen.insert(element.identity).inserted {
                verdict.violations.append(
                    violation(schema, below: .index(index), "a repeat, the spec wants unique items"))
            }
        }
        if schema.parts.contains != nil, let wanted = schema.containsCount.complaint(about: contained) {
            verdict.violations.append(
                violation(schema, "\(counted(contained, "item")) of the kind in \"contains\", the spec wants \(wanted)")
            )
        }
    }

    // MARK: Objects

    func checkObject(_ members: [JSON.Member], _ schema: Schema, _ verdict: inout Verdict) throws {
        func has(_ name: String) -> Bool { members.contains { $0.key == name } }
        if let wanted = schema.propertyCount.complaint(about: members.count) {
            verdict.violations.append(violation(schema, "\(counted(members.count, "key")), the spec wants \(wanted)"))
        }
        let required = schema.required + schema.dependentRequired.filter { has($0.name) }.flatMap(\.others)
        for name in required where !isSettled(verdict) && !has(name) && !isOneWayProperty(name) {
            verdict.violations.append(violation(schema, below: .key(name), "missing, the spec requires it"))
        }
        // A trial ends at its first violation, so the members that are cheap to check go first.
        let order =
            isQuick
            ? members.indices.filter { !members[$0].value.isNested }
                + members.indices.filter { members[$0].value.isNested } : Array(members.indices)
        for index in order where !isSettled(verdict) {
            let member = members[index]
            for part in try schema.schemas(forProperty: member.key) {
                verdict.merge(try check(member, against: part, in: schema))
                if tracksEvaluated { verdict.evaluated.insert(index) }
            }
            if let names = schema.parts.propertyNames,
                try !descending(to: .key(member.key), { try trial(names, on: .string(member.key)) }).isValid
            {
                verdict.violations.append(
                    violation(names, below: .key(member.key), "a key that the spec does not allow"))
            }
        }
        for dependent in schema.parts.dependentSchemas where has(dependent.name) {
            verdict.merge(try apply(dependent.schema, to: .object(members)))
        }
    }

    func checkUnevaluated(_ value: JSON, _ schema: Schema, _ verdict: inout Verdict) throws {
        if let rest = schema.parts.unevaluatedProperties, let members = value.members {
            for (index, member) in members.enumerated() where verdict.evaluated.insert(index).inserted {
                verdict.merge(try check(member, against: rest, in: schema))
            }
        } else if let rest = schema.parts.unevaluatedItems, let elements = value.elements {
            for (index, element) in elements.enumerated() where verdict.evaluated.insert(index).inserted {
                verdict.merge(try descending(to: .index(index)) { try apply(rest, to: element) })
            }
        }
    }

    /// Whether a property of this schema travels only in the other direction.
    func isOneWay(_ schema: Schema) -> Bool {
        guard let direction else { return false }
        let all = schema.parts.reference == nil && schema.parts.allOf.isEmpty ? [schema] : schema.flattened
        return all.contains { direction == .request ? $0.isReadOnly : $0.isWriteOnly }
    }

    /// `required` and the property's own schema may stand in different parts of an `allOf`.
    func isOneWayProperty(_ name: String) -> Bool {
        direction != nil && Schema.flattened(active).contains { $0.parts.properties[name].map(isOneWay) ?? false }
    }

    private func check(_ member: JSON.Member, against schema: Schema, in owner: Schema) throws -> Verdict {
        try descending(to: .key(member.key)) {
            if schema.types.isEmpty {
                func hint() -> String {
                    let others = owner.propertyOrder.filter { $0 != member.key }
                    return others.isEmpty ? "" : "; the nearest is \(quoted(nearest(to: member.key, among: others)))"
                }
                return Verdict(violations: [violation(owner, "a key that the spec does not allow\(hint())")])
            }
            guard isOneWay(schema) else { return try apply(schema, to: member.value) }
            let mark = direction == .request ? "readOnly" : "writeOnly"
            return Verdict(violations: [violation(schema, "present, but the spec marks it \(mark)")])
        }
    }
}
