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
#endif
