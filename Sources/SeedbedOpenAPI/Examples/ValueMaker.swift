import SeedbedEngine

/// Makes one value that is valid against a schema, and the same on each run.
///
/// It proposes values, from the schema's own examples to plain ones of its type, and keeps the first that passes.
final class ValueMaker {
    /// What a value is made for.
    struct Slot {
        /// All of them must hold.
        var schemas: [Schema]
        /// The property's or the header's name.
        var name = ""
        /// Different numbers give different values, where the schemas allow.
        var variant = 0
        /// Whether to leave out optional objects and arrays, which keeps a cycle or a large model finite.
        var isLean = false
        /// How many of the schemas' choices have had a branch added to `schemas`.
        var decided = 0
        /// Branches of a `oneOf` that the value must be made to fail.
        var rivals: [Schema] = []
    }

    let validator: Validator
    /// The schemas of each object and array that is being made, outermost first.
    var enclosing: [[ObjectIdentifier]] = []
    private(set) var valueCount = 0
    private var byteCount = 0
    /// The schemas whose branches are being tried.
    private var choosing: [Schema] = []
    private let origin: Node

    init(origin: Node, honoursNullable: Bool, direction: Validator.Direction = .response) {
        self.origin = origin
        validator = Validator(direction: direction)
        validator.honoursNullable = honoursNullable
        validator.stepsLeft = SpecLimits.makeSteps
    }

    /// Throws a ``Flaw`` if it finds no valid value, and a `SeedbedError` at a limit.
    static func make(_ schema: Schema, name: String = "", honoursNullable: Bool) throws -> JSON {
        try ValueMaker(origin: schema.node, honoursNullable: honoursNullable).value(Slot(schemas: [schema], name: name))
    }

    func value(_ slot: Slot) throws -> JSON {
        let all = Schema.flattened(slot.schemas)
        for schema in all { try validator.spendStep(at: schema) }
        if let defect = all.lazy.compactMap(\.defect).first { throw defect }
        valueCount += 1
        if let example = try first(of: examples(in: all).dropFirst(slot.variant), for: slot) {
            return try charging(example)
        }
        if isDeep, all.contains(where: \.admitsNull), all.contains(where: \.isNested),
            let null = try first(of: [.null], for: slot)
        {
            return null
        }

        let choices = all.flatMap { $0.branchings(among: all) }
        do {
            return try slot.decided < choices.count ? choose(choices[slot.decided], for: slot) : build(all, for: slot)
        } catch let flaw as Flaw {
            guard all.contains(where: \.admitsNull), let null = try first(of: [.null], for: slot) else { throw flaw }
            return null
        }
    }

    /// The value, or `nil` if none is found.
    func optionalValue(_ slot: Slot) throws -> JSON? {
        do {
            return try value(slot)
        } catch is Flaw {
            return nil
        }
    }

    /// The first candidate that is valid. One that also fits its formats is preferred.
    func first(of candidates: some Sequence<JSON>, for slot: Slot, needsFormats: Bool = true) throws -> JSON? {
        var misfitting: JSON?
        search: for candidate in candidates {
            var fitsFormats = true
            for schema in slot.schemas {
                let verdict = try validator.trial(schema, on: candidate)
                guard verdict.isValid else { continue search }
                fitsFormats = fitsFormats && verdict.formatMisfits.isEmpty
            }
            guard fitsFormats else {
                misfitting = misfitting ?? candidate
                continue
            }
            return candidate
        }
        return needsFormats ? nil : misfitting
    }

    /// Counts a value that was taken whole from the spec.
    private func charging(_ value: JSON) throws -> JSON {
        try charge(value.string?.utf8.count ?? value.compactText().utf8.count)
        return value
    }

    func charge(_ bytes: Int) throws {
        byteCount += min(bytes, SpecLimits.madeBytes + 1)
        guard byteCount > SpecLimits.madeBytes else { return }
        throw SpecLimits.exceeded("\(origin.place): a body would pass the limit of \(SpecLimits.madeBytes >> 20) MiB")
    }

    func flaw(_ slot: Slot, _ cause: String = "no value was found that this schema accepts") -> Flaw {
        (slot.schemas.first?.node ?? origin).flaw(cause)
    }

    private func examples(in all: [Schema]) -> [JSON] {
        let stated = all.flatMap { schema in
            let examples = schema.node["examples"]
            return [schema.node["example"]].compactMap { $0 }
                + (examples?.elements ?? examples?.members?.compactMap { $0.value["value"] } ?? [])
        }
        let usual = all.compactMap { $0.node["default"] }
        // Trying a large example is as much work as applying many schemas.
        validator.stepsLeft -= (stated + usual).reduce(0) { $0 + $1.weight / 256 }
        let defaults = usual.map(\.json).filter { $0 != .string("") && $0 != .object([]) }
        return (stated.map(\.json) + defaults).filter { $0 != .null && $0 != .array([]) }
    }

    private func choose(_ choice: Schema.Branching, for slot: Slot) throws -> JSON {
        guard choosing.count < Limits.nesting else { throw flaw(slot) }
        var slot = slot
        slot.decided += 1
        slot.isLean = slot.isLean || choosing.contains { $0 === choice.owner }
        choosing.append(choice.owner)
        defer { choosing.removeLast() }

        // A null makes a poor example, so it comes last. In a lean value the simplest branch comes first, to end a cycle.
        let ranks = choice.branches.map { branch in
            let all = Schema.flattened(branch)
            if all.contains(where: { $0.types == .null }) { return slot.isLean ? 1 : Int.max }
            return slot.isLean && branch.contains(where: \.isNested) ? 2 + Schema.requiredNesting(of: all) : 0
        }
        let branches = zip(ranks, choice.branches).sorted { $0.0 < $1.0 }.map(\.1)
        var firstFlaw: Flaw?
        for excludesRivals in choice.isExclusive ? [false, true] : [false] {
            for branch in branches {
                var narrowed = slot
                narrowed.schemas += branch
                if excludesRivals { narrowed.rivals += branches.joined().filter { $0 !== branch.first } }
                do {
                    return try value(narrowed)
                } catch let flaw as Flaw {
                    firstFlaw = firstFlaw ?? flaw
                }
            }
        }
        throw firstFlaw ?? flaw(slot)
    }

    private func build(_ all: [Schema], for slot: Slot) throws -> JSON {
        if let listed = all.lazy.compactMap(\.choices.first).first {
            let ordered = listed.filter { $0 != .null } + listed.filter { $0 == .null }
            let rotated = ordered.dropFirst(slot.variant) + ordered.prefix(slot.variant)
            guard let value = try first(of: rotated, for: slot, needsFormats: false) else { throw flaw(slot) }
            return try charging(value)
        }
        var types = Schema.likelyTypes(of: all)
        if types == .all { types = slot.name.isEmpty ? .all : types.subtracting([.object, .array]) }
        var firstFlaw: Flaw?
        for type in [.object, .array, .string, .integer, .boolean, .null] as [Schema.Types] where types.contains(type) {
            do {
                let candidates = try candidates(type, all, for: slot, allowsFractions: types.contains(.number))
                guard let value = try first(of: candidates, for: slot, needsFormats: false) else { continue }
                try charge(value.string?.utf8.count ?? 0)
                return value
            } catch let flaw as Flaw {
                firstFlaw = firstFlaw ?? flaw
            }
        }
        throw firstFlaw ?? flaw(slot)
    }

    private func candidates(_ type: Schema.Types, _ all: [Schema], for slot: Slot, allowsFractions: Bool) throws
        -> [JSON]
    {
        switch type {
        case .object: try nested(all, slot) { try objects(all, for: $0) }
        case .array: try nested(all, slot) { try arrays(all, for: $0) }
        case .string: try strings(all, for: slot)
        case .integer: numbers(all, for: slot, allowsFractions: allowsFractions)
        case .boolean: [.bool(slot.variant.isMultiple(of: 2)), .bool(!slot.variant.isMultiple(of: 2))]
        default: [.null]
        }
    }

    private func strings(_ all: [Schema], for slot: Slot) throws -> [JSON] {
        let length = Count.tightest(all.map(\.length))
        try charge(length.least)
        let plausible = Plausible(name: slot.name, format: all.lazy.compactMap(\.format).first)
        var texts = [slot.variant, slot.variant + 1].map { variant in
            let text = plausible.text(variant: variant)
            let padded = text + String(repeating: "x", count: max(0, length.least - text.count))
            return String(variant == 0 ? padded.prefix(length.most) : padded.suffix(length.most))
        }
        for pattern in all.compactMap(\.pattern) {
            let stretches =
                [3, 1, 0, 2, 8] + (length.least > 0 ? (0...8).map { length.least - $0 } + [length.least / 2] : [])
            texts += stretches.compactMap { pattern.sample(stretch: max(0, $0), variant: slot.variant) }
        }
        return texts.map(JSON.string)
    }

    private func numbers(_ all: [Schema], for slot: Slot, allowsFractions: Bool) -> [JSON] {
        let lowest = all.flatMap(\.minimums).map(\.limit).max()
        let highest = all.flatMap(\.maximums).map(\.limit).min()
        let plausible = Plausible(name: slot.name, format: all.lazy.compactMap(\.format).first).number
        let variant = Double(slot.variant)
        var values = [plausible + variant]
        if let low = lowest?.value { values += [low.rounded(.up) + variant, low.rounded(.up) + variant + 1] }
        if let high = highest?.value { values += [high.rounded(.down) - variant, high.rounded(.down) - variant - 1] }
        if let low = lowest?.value, let high = highest?.value { values.append(low + (high - low) / (2 + variant)) }
        if !allowsFractions { values = values.map { $0.rounded(.down) } }
        if let step = all.compactMap(\.multipleOf).max()?.value {
            let factors = values.flatMap { value in (0..<12).map { (value / step).rounded(.down) + Double($0) } }
            // Other validators divide in floating point, so the quotient should come out whole there too.
            values = factors.compactMap { Double(String(format: "%.15g", $0 * step)) }
                .filter { ($0 / step).rounded() == $0 / step }
            values = values.filter { $0 != 0 } + [0]
        }
        let made = values.filter(\.isFinite).map { value in Int64(exactly: value).map { String($0) } ?? String(value) }
        let limits = [lowest, highest].compactMap { $0?.integer.map { String($0) } }
        return (made + limits).map(JSON.number)
    }
}
