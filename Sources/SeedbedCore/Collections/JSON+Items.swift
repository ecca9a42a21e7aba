#if HAS_ENGINE
// What collections do to items and envelopes.
extension JSON {
    /// The member called `path`, or else the one that its dots lead to.
    package subscript(path path: String) -> JSON? {
        self[path] ?? path.pieces(".").reduce(Optional(self)) { $0?[$1] }
    }

    /// The object with these fields, or dotted paths, taken out.
    package func removing(_ paths: [String]) -> JSON {
        guard !paths.isEmpty, let members else { return self }
        return .object(
            members.filter { !paths.contains($0.key) }.map { member in
                let inner = paths.map { $0.cut(at: ".") }.filter { $0.before == member.key }.compactMap(\.after)
                return Member(member.key, member.value.removing(inner))
            })
    }

    /// This value over `base`. Objects are merged, and unlike in a merge patch, `null` is a value.
    package func over(_ base: JSON) -> JSON {
        guard let members, var result = base.members else { return self }
        var places = Dictionary(zip(result.map(\.key), 0...)) { $1 }
        for member in members {
            if let place = places[member.key] {
                result[place].value = member.value.over(result[place].value)
            } else {
                places[member.key] = result.count
                result.append(member)
            }
        }
        return .object(result)
    }

    /// The template of a default, if it has placeholders.
    func template() throws -> Template? {
        let text = compactText()
        return text.hasBytes("{{") ? try Template(body: text, contentType: MediaType.json) : nil
    }

    /// The envelope with a value for each placeholder. A `null` makes the text around it `null`, and leaves out a key
    /// that ends in `?`.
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
