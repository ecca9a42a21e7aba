import SeedbedEngine

/// Checks values against schemas, by JSON Schema 2020-12 and OpenAPI's additions to it.
final class Validator {
    /// Which way a value travels, which gives `readOnly` and `writeOnly` their meaning.
    enum Direction {
        case request
        case response
    }

    /// What a schema makes of one value.
    struct Verdict {
        var violations: [Violation] = []
        /// Values that do not fit their `format`, unless the validator is strict.
        var formatMisfits: [Violation] = []
        /// The positions of the members or elements that a schema has looked at.
        var evaluated: Set<Int> = []

        var isValid: Bool { violations.isEmpty }

        /// Takes in the verdict of another schema on the same value.
        mutating func merge(_ other: Verdict) {
            violations += other.violations.prefix(max(0, Validator.violationLimit - violations.count))
            formatMisfits += other.formatMisfits.prefix(max(0, Validator.violationLimit - formatMisfits.count))
            evaluated.formUnion(other.evaluated)
        }
    }

    /// All that a schema's verdict on a part of the subject depends on.
    struct Visit: Hashable {
        let schemas: [ObjectIdentifier]
        let path: [Violation.Step]
        let isQuick: Bool
        let tracksEvaluated: Bool
    }

    static let violationLimit = 100

    let direction: Direction?
    /// Whether `nullable` lets `null` pass.
    var honoursNullable = true
    /// Whether a value must fit its `format`, and whether it throws on meeting a schema that could not be read.
    ///
    /// A check of stubs or traffic is strict. Making values from a spec does its best with what there is.
    var isStrict = false

    /// How many more schemas may be applied.
    var stepsLeft = 0

    /// Whether a message shows no value at all.
    var masksAll = false
    /// The whole value that is being checked, and how many steps of `path` lead to it.
    private(set) var subject: (value: JSON, depth: Int)?

    var path: [Violation.Step] = []
    /// The schemas that are being applied to the current value, outermost first.
    var active: [Schema] = []
    /// Whether one violation is enough, as only validity is asked.
    var isQuick = false
    /// Whether an `unevaluated…` keyword waits to hear what was looked at.
    var tracksEvaluated = false
    /// What references have made of objects and arrays, while the branches of a choice are tried.
    var remembered: [Visit: (value: JSON, verdict: Verdict)]?
    private var depth = 0

    init(direction: Direction?) { self.direction = direction }

    /// Throws if the work passes a limit.
    func check(_ value: JSON, against schema: Schema) throws -> Verdict {
        stepsLeft = SpecLimits.checkSteps.base + SpecLimits.checkSteps.perValue * value.valueCount
        subject = (value, path.count)
        return try apply(schema, to: value)
    }

    func spendStep(at schema: Schema) throws {
        stepsLeft -= 1
        guard stepsLeft >= 0, depth < SpecLimits.schemaDepth else {
            let cause =
                stepsLeft < 0
                ? "references multiply past the limit on the schemas for one value"
                : "schemas nest deeper than the limit of \(SpecLimits.schemaDepth)"
            throw SpecLimits.exceeded("\(schema.node.place): \(cause)")
        }
    }

    func apply(_ schema: Schema, to value: JSON) throws -> Verdict {
        try spendStep(at: schema)
        var verdict = Verdict()
        if value == .null && schema.isNullable && honoursNullable { return verdict }
        // A schema that comes back to itself on the same value adds nothing.
        if active.contains(where: { $0 === schema }) { return verdict }
        guard schema.types.contains(Schema.Types(of: value)) else {
            verdict.violations = [mismatch(value, wanted: schema.types, by: schema)]
            return verdict
        }
        if isStrict,
            let flaw = schema.defect ?? schema.unread.first(where: { $0.types.contains(Schema.Types(of: value)) })?.flaw
        {
            throw flaw
        }
        let wasTracking = tracksEvaluated
        tracksEvaluated =
            wasTracking || schema.parts.unevaluatedItems != nil || schema.parts.unevaluatedProperties != nil
        active.append(schema)
        depth += 1
        defer {
            tracksEvaluated = wasTracking
            active.removeLast()
            depth -= 1
        }
        try checkScalar(value, schema, &verdict)
        if let members = value.members, !isSettled(verdict) { try checkObject(members, schema, &verdict) }
        if let elements = value.elements, !isSettled(verdict) { try checkArray(elements, schema, &verdict) }
        if !isSettled(verdict) { try checkCombinations(value, schema, &verdict) }
        if !isSettled(verdict) { try checkUnevaluated(value, schema, &verdict) }
        return verdict
    }

    /// Applies the target of a `$ref` once. If each branch of a choice did, the work would multiply at every level.
    func apply(reference: Schema, to value: JSON) throws -> Verdict {
        guard remembered != nil, value.isNested else { return try apply(reference, to: value) }
        let context = active.filter { !$0.isWrapper } + [reference]
        let visit = Visit(
            schemas: context.map(ObjectIdentifier.init), path: path, isQuick: isQuick, tracksEvaluated: tracksEvaluated)
        // An object that repeats a key has two values at one path.
        if let known = remembered?[visit], known.value == value { return known.verdict }
        let verdict = try apply(reference, to: value)
        remembered?[visit] = (value, verdict)
        return verdict
    }

    func isSettled(_ verdict: Verdict) -> Bool { verdict.violations.count >= (isQuick ? 1 : Self.violationLimit) }

    /// Applies a schema only to learn whether the value passes.
    func trial(_ schema: Schema, on value: JSON) throws -> Verdict {
        let wasQuick = isQuick
        isQuick = true
        defer { isQuick = wasQuick }
        return try apply(schema, to: value)
    }

    /// Runs `body` for a member or an element of the current value.
    func descending(to step: Violation.Step, _ body: () throws -> Verdict) rethrows -> Verdict {
        let outer = (active: active, tracksEvaluated: tracksEvaluated)
        path.append(step)
        active = []
        tracksEvaluated = false
        defer {
            path.removeLast()
            active = outer.active
            tracksEvaluated = outer.tracksEvaluated
        }
        var verdict = try body()
        verdict.evaluated = []
        return verdict
    }

    /// A violation at the current value. Its words are not worked out if nobody will read them.
    func violation(
        _ schema: Schema, kind: Violation.Kind = .other, below step: Violation.Step? = nil,
        _ text: @autoclosure () -> String
    ) -> Violation {
        guard !isQuick else { return Violation(path: [], text: "", kind: kind, schema: schema) }
        return Violation(path: path + (step.map { [$0] } ?? []), text: text(), kind: kind, schema: schema)
    }

    func mismatch(_ value: JSON, wanted: Schema.Types, by schema: Schema) -> Violation {
        let found = Schema.Types(of: value) == .integer ? .number : Schema.Types(of: value)
        let isFraction = found == .number && wanted.contains(.integer)
        return violation(
            schema, kind: .type(wanted), "\(isFraction ? "a fraction" : "\(found)"), the spec wants \(wanted)")
    }

    /// A value for a message, masked if a recording would redact it.
    func shown(_ value: JSON) -> String {
        guard let text = value.scalarText else { return "\(Schema.Types(of: value))" }
        guard !masksAll, !currentField.masks(text, isRequest: direction == .request) else { return maskText }
        return value.string.map(quoted) ?? shortened(text)
    }

    /// What the names on the way to the current value say of it.
    private var currentField: NamedField {
        var field = NamedField.unnamed
        var container: JSON?
        for (depth, step) in path.enumerated() {
            if depth == subject?.depth { container = subject?.value }
            switch step {
            case .index(let index):
                field = field.element
                container = container?.elements?.dropFirst(index).first
            case .key(let key):
                field = field.member(NamedField(key), beside: container?.members ?? [])
                container = container?[key]
            }
        }
        return field
    }
}
