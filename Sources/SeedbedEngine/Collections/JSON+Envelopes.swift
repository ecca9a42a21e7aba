#if HAS_ENGINE
// An envelope is the JSON around an item or a list, such as `{"data": "{{item}}"}`.
extension JSON {
    /// The envelope with a value for each placeholder. A string with a placeholder whose value is `null` becomes `null`.
    /// If its key ends in `?`, as in `"next?": "{{next}}"`, the key is left out instead.
    func filled(_ value: (String) throws -> JSON) rethrows -> JSON {
        if let elements { return .array(try elements.map { try $0.filled(value) }) }
        if let members {
            return .object(
                try members.compactMap { member in
                    guard member.key.hasSuffix("?") else { return Member(member.key, try member.value.filled(value)) }
                    var hasNull = false
                    _ = try member.value.filled { name in
                        hasNull = try value(name) == .null || hasNull
                        return .bool(true)
                    }
                    return hasNull ? nil : Member(String(member.key.dropLast()), try member.value.filled(value))
                })
        }
        guard var rest = string.map({ Data($0.utf8) }) else { return self }
        var text = ""
        while let open = rest.range(ofBytes: "{{".utf8, from: rest.startIndex),
            let close = rest.range(ofBytes: "}}".utf8, from: open.upperBound)
        {
            let found = try value(String(lossy: rest[open.upperBound..<close.lowerBound]).trimmed)
            text += String(lossy: rest[..<open.lowerBound])
            rest = rest[close.upperBound...]
            if found == .null || text.isEmpty && rest.isEmpty { return found }
            text += found.scalarText ?? found.compactText()
        }
        return .string(text + String(lossy: rest))
    }

    /// Throws if the envelope has a placeholder that is not among `slots`, or lacks the first one.
    func checked(for slots: [String], isRequired: Bool) throws -> JSON {
        var hasFirst = false
        _ = try filled { name in
            guard slots.contains(name.hasPrefix("item.") ? "item" : name) else {
                throw SeedbedError.invalid(
                    "{{\(shortened(name))}} is no placeholder here; did you mean {{\(nearest(to: name, among: slots))}}?"
                )
            }
            hasFirst = hasFirst || name == slots[0]
            return .bool(true)
        }
        guard hasFirst || !isRequired else {
            throw SeedbedError.invalid("the envelope has no \"{{\(slots[0])}}\"; add it")
        }
        return self
    }

    /// What stands in this body where `envelope` has the item.
    func unwrapped(from envelope: JSON) -> JSON? {
        if let text = envelope.string { return members != nil && text.filter { $0 != " " } == "{{item}}" ? self : nil }
        return envelope.members?.lazy.compactMap { self[$0.key]?.unwrapped(from: $0.value) }.first
    }
}
#endif
