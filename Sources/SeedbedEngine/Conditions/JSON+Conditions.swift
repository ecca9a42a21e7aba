#if HAS_ENGINE
extension JSON {
    /// A place where a body does not contain a condition.
    package struct Mismatch {
        /// The keys and indices that lead there.
        fileprivate let steps: [JSON]
        fileprivate let wanted: JSON
        fileprivate let actual: JSON?
        /// The whole body and the whole condition.
        fileprivate let roots: [JSON?]

        /// The place, in JSONPath's notation.
        package var path: String {
            steps.reduce("$") { path, step in
                step.string.map { JSON.path(path, key: $0) } ?? "\(path)[\(step.scalarText ?? "")]"
            }
        }

        /// The innermost key on the way there, if the body has a value there.
        var differingKey: String? { actual == nil ? nil : steps.last { $0.string != nil }?.string }

        /// What the condition has there, for a message.
        package var wantedText: String { wanted.wildcard?.wanted(in: field) ?? summary(of: wanted) }
        /// What the body has there, for a message.
        package var actualText: String? { actual.map(summary) }

        private var field: NamedField {
            var containers = roots
            return steps.reduce(.unnamed) { field, step in
                let siblings = containers.flatMap { $0?.members ?? [] }
                containers = containers.map { $0?.child(at: step) }
                return step.string.map { field.member(NamedField($0), beside: siblings) } ?? field.element
            }
        }

        private func summary(of value: JSON) -> String {
            if let elements = value.elements { return "a list of \(elements.count)" }
            guard let text = value.scalarText else { return value == .null ? "null" : "an object" }
            return field.masks(text) ? maskText : value.string.map(quoted) ?? shortened(text)
        }
    }

    /// The member with a key, or the element at an index.
    private func child(at step: JSON) -> JSON? {
        step.string.map { self[$0] } ?? elements?.dropFirst(Int(step.scalarText ?? "") ?? 0).first
    }

    /// Whether a body meets this condition. Objects may have further keys; arrays match in order and length.
    package func isContained(in actual: JSON?, trial: RegexTrial = RegexTrial()) -> Bool {
        compare(with: actual, trial: trial) { _, wanted, actual in wanted.isContained(in: actual, trial: trial) }
    }

    /// Every place where a body does not meet this condition.
    package func mismatches(in actual: JSON?, trial: RegexTrial = RegexTrial()) -> [Mismatch] {
        var found: [Mismatch] = []
        var steps: [JSON] = []
        let roots = [actual, self]
        func visit(_ wanted: JSON, _ actual: JSON?) {
            let fits = wanted.compare(with: actual, trial: trial) { step, wanted, actual in
                steps.append(step())
                visit(wanted, actual)
                steps.removeLast()
                return true
            }
            if !fits { found.append(Mismatch(steps: steps, wanted: wanted, actual: actual, roots: roots)) }
        }
        visit(self, actual)
        return found
    }

    /// Compares the outermost level, and leaves each member or element to `child`, until that returns `false`.
    private func compare(with actual: JSON?, trial: RegexTrial, child: (_ step: () -> JSON, JSON, JSON?) -> Bool)
        -> Bool
    {
        if let wildcard {
            if wildcard.isRegex { return wildcard.accepts(actual?.string ?? actual?.compactText(), in: trial) }
            guard case .glob = wildcard.kind else { return (wildcard == .absent) == (actual == nil) }
            return wildcard.accepts(actual?.string, in: trial)
        }
        switch (self, actual) {
        case (.object(let members), .object(let others)):
            let index = members.count > 8 ? Dictionary(others.lazy.map { ($0.key, $0.value) }) { _, last in last } : nil
            return members.allSatisfy { member in
                child({ .string(member.key) }, member.value, index == nil ? actual?[member.key] : index?[member.key])
            }
        case (.object(let members), .array(let others)) where !members.isEmpty:
            return members.allSatisfy { member in
                guard let index = member.index else { return false }
                return child({ .integer(index) }, member.value, others.dropFirst(index).first)
            }
        case (.array(let elements), .array(let others)):
            // `$absent` can stand only at a list's end.
            guard others.count == elements.firstIndex(of: .absent) ?? elements.count else { return false }
            return others.indices.allSatisfy { index in child({ .integer(index) }, elements[index], others[index]) }
        case (.number(let left), .number(let right)):
            return left == right || Self.normalized(number: left) == Self.normalized(number: right)
        default:
            return self == actual
        }
    }

    /// A spelling that equal numbers share. A `Double` would confuse neighbouring 64-bit ids.
    static func normalized(number: String) -> String {
        let (mantissa, power) = number.lowercased().cut(at: "e")
        guard let exponent = Int32(power ?? "0") else { return number }
        let (whole, fraction) = mantissa.cut(at: ".")
        let digits = Array((whole + (fraction ?? "")).utf8.drop { $0 == ASCII.hyphen || $0 == ASCII.zero })
        guard let last = digits.lastIndex(where: { $0 != ASCII.zero }) else { return "0" }
        let scale = Int(exponent) - (fraction?.utf8.count ?? 0) + digits.count - 1 - last
        return "\(whole.hasPrefix("-") ? "-" : "")\(String(lossy: digits[...last]))e\(scale)"
    }
}

extension JSON.Member {
    /// In a condition, a key such as `[0]` stands for that element of a list.
    var index: Int? {
        key.hasPrefix("[") && key.hasSuffix("]") ? UInt16(key.dropFirst().dropLast()).map(Int.init) : nil
    }
}

extension JSON {
    /// The condition that asks for all that this one and `other` ask for.
    package func adding(_ other: JSON, at path: String) throws -> JSON {
        if self == other || other == .any && self != .absent { return self }
        if self == .any && other != .absent { return other }
        switch (self, other) {
        case (.object(var members), .object(let additions)) where wildcard == nil && other.wildcard == nil:
            for addition in additions {
                guard let index = members.lastIndex(where: { $0.key == addition.key }) else {
                    members.append(addition)
                    continue
                }
                let place = JSON.path(path, key: addition.key)
                members[index].value = try members[index].value.adding(addition.value, at: place)
            }
            return .object(members)
        case (.array(let left), .array(let right)) where left.count == right.count:
            return .array(try left.indices.map { try left[$0].adding(right[$0], at: "\(path)[\($0)]") })
        default:
            if scalarText != nil && other.isContained(in: self) { return self }
            if other.scalarText != nil && isContained(in: other) { return other }
            throw SeedbedError.invalid(
                "two JSON conditions ask for different values at \(path); keep one, or write a stub for each")
        }
    }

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
