import SeedbedEngine

extension ValueMaker {
    /// Past these, optional objects and arrays are left out; past twice these, arrays of them are empty.
    private static let leanThreshold = (depth: 8, values: 1000)

    var isDeep: Bool { enclosing.count >= Self.leanThreshold.depth || valueCount > Self.leanThreshold.values }

    /// Makes an object or an array. A schema may stand once within itself, and is lean there.
    func nested(_ all: [Schema], _ slot: Slot, _ make: (Slot) throws -> [JSON]) throws -> [JSON] {
        let shape = all.filter { !$0.parts.properties.isEmpty || $0.parts.reference == nil }.map(ObjectIdentifier.init)
        let repeats = enclosing.count { $0 == shape }
        guard repeats < 2, enclosing.count < Limits.nesting / 2 else {
            throw flaw(slot, "this schema requires itself, or nests too deeply, so no value of it is finite")
        }
        var slot = slot
        slot.isLean =
            slot.isLean || repeats > 0 || isDeep
        enclosing.append(shape)
        defer { enclosing.removeLast() }
        return try make(slot)
    }

    // MARK: Arrays

    func arrays(_ all: [Schema], for slot: Slot) throws -> [JSON] {
        let bounds = Count.tightest(all.map(\.itemCount))
        let prefix = all.map(\.parts.prefixItems.count).max() ?? 0
        let contained = all.map { $0.parts.contains == nil ? 0 : $0.containsCount.least }.max() ?? 0
        try charge(max(bounds.least, contained))
        let isCrowded = enclosing.count >= 2 * Self.leanThreshold.depth || valueCount > 2 * Self.leanThreshold.values
        let wanted = isCrowded && all.contains { $0.parts.items?.isNested == true } ? 0 : 1
        var elements: [JSON] = []
        for index in 0..<min(bounds.most, max(bounds.least, prefix + contained, wanted)) {
            var schemas = all.compactMap { $0.schema(forItem: index) }
            if (prefix..<prefix + contained).contains(index) { schemas += all.compactMap(\.parts.contains) }
            let item = Slot(schemas: schemas, name: slot.name, variant: slot.variant + index, isLean: slot.isLean)
            guard let element = try index < bounds.least ? value(item) : optionalValue(item) else { break }
            elements.append(element)
        }
        return [.array(elements), .array([])]
    }

    // MARK: Objects

    /// An object with all its properties, then the same with fewer.
    func objects(_ all: [Schema], for slot: Slot) throws -> [JSON] {
        let demanded = all.flatMap(\.required) + all.compactMap(\.parts.discriminator?.property)
        let required = Set(demanded)
        var seen: Set<String> = []
        var members: [JSON.Member] = []
        for name in all.flatMap(\.propertyOrder) + demanded where seen.insert(name).inserted {
            let property = try property(name, of: all, in: slot)
            if property.schemas.contains(where: validator.isOneWay) { continue }
            if let tag = try first(of: Self.tags(for: name, in: all), for: property) {
                members.append(JSON.Member(name, tag))
            } else if required.contains(name) {
                members.append(JSON.Member(name, try value(property)))
            } else if !slot.isLean || !property.schemas.contains(where: \.isNested) {
                if let value = try optionalValue(property) { members.append(JSON.Member(name, value)) }
            }
        }
        members += try freeMembers(all, for: slot, beside: members)

        let needed = members.filter { required.contains($0.key) }
        let room = Count.tightest(all.map(\.propertyCount)).most
        let filled = needed + members.filter { !required.contains($0.key) }.prefix(max(0, room - needed.count))
        let distinct =
            slot.rivals.isEmpty ? [] : [members + (try distinguishingMembers(of: slot.rivals, beside: members))]
        return (distinct + [members] + (filled.count < members.count ? [filled] : []) + [needed]).map(JSON.object)
    }

    private func property(_ name: String, of all: [Schema], in slot: Slot) throws -> Slot {
        let schemas = try all.flatMap { try $0.schemas(forProperty: name) }
        return Slot(schemas: schemas, name: name, variant: slot.variant, isLean: slot.isLean)
    }

    /// What the discriminators that are on `name` call the chosen branch.
    private static func tags(for name: String, in all: [Schema]) -> [JSON] {
        all.compactMap(\.parts.discriminator).filter { $0.property == name }.flatMap(\.targets)
            .filter { target in all.contains { $0 === target.schema } }.map { .string($0.value) }
    }

    /// Members that the schemas do not name: one for a dictionary, and enough for `minProperties`.
    private func freeMembers(_ all: [Schema], for slot: Slot, beside named: [JSON.Member]) throws -> [JSON.Member] {
        let patterns = all.flatMap(\.parts.patternProperties).map(\.pattern)
        let isDictionary =
            !patterns.isEmpty || all.contains { $0.parts.additionalProperties?.node.members?.isEmpty == false }
        let least = max(Count.tightest(all.map(\.propertyCount)).least, isDictionary && !slot.isLean ? 1 : 0)
        var members: [JSON.Member] = []
        for index in 0..<max(0, least - named.count) {
            try charge(16)
            let naming = Slot(schemas: all.compactMap(\.parts.propertyNames), name: "key", variant: index)
            guard let name = try patterns.first?.sample(stretch: index + 1) ?? optionalValue(naming)?.string,
                !named.contains(where: { $0.key == name }), members.last?.key != name,
                let value = try optionalValue(property(name, of: all, in: slot))
            else { break }
            members.append(JSON.Member(name, value))
        }
        return members
    }

    /// Branches that require nothing accept each other's objects. Only a member of the wrong type sets them apart.
    private func distinguishingMembers(of rivals: [Schema], beside members: [JSON.Member]) throws -> [JSON.Member] {
        var added: [JSON.Member] = []
        for rival in rivals where try validator.trial(rival, on: .object(members + added)).isValid {
            let taken = Set((members + added).map(\.key))
            let names = rival.flattened.flatMap(\.propertyOrder).filter { !taken.contains($0) }
            let options = [JSON.null, .bool(false)].flatMap { value in names.map { JSON.Member($0, value) } }
            let member = try options.first { try !validator.trial(rival, on: .object(members + added + [$0])).isValid }
            if let member { added.append(member) }
        }
        return added
    }
}
