#if HAS_ENGINE
// What collections do to items.
extension JSON {
    /// The member called `path`, or else the one that its dots lead to.
    package subscript(path path: String) -> JSON? {
        self[path] ?? path.pieces(".").reduce(Optional(self)) { $0?[$1] }
    }

    /// What a path leads to. At a list, a number picks an element, and a name is looked up in each.
    func value(at path: String) -> JSON? {
        if let value = self[path] { return value }
        let (head, rest) = path.cut(at: ".")
        guard let elements else { return rest.flatMap { self[head]?.value(at: $0) } }
        guard let index = Int(head) else {
            let found = elements.compactMap { $0.value(at: path) }
            return found.isEmpty ? nil : .array(found)
        }
        guard elements.indices.contains(index) else { return nil }
        return rest.map { elements[index].value(at: $0) } ?? elements[index]
    }

    /// The value itself, or the values in a list, without any `null`.
    var flattenedValues: [JSON] { elements?.flatMap(\.flattenedValues) ?? (self == .null ? [] : [self]) }

    /// What `transform` makes of the value, or of each element if it is a list.
    func mappingEach(_ transform: (JSON) throws -> JSON?) rethrows -> JSON? {
        guard let elements else { return try transform(self) }
        return .array(try elements.compactMap(transform))
    }

    /// The object with `value` for `key`, which keeps its place. With `nil` the key goes.
    func setting(_ key: String, to value: JSON?) -> JSON {
        guard var members else { return self }
        guard let value else { return .object(members.filter { $0.key != key }) }
        if let index = members.lastIndex(where: { $0.key == key }) {
            members[index].value = value
        } else {
            members.append(Member(key, value))
        }
        return .object(members)
    }

    /// The object with only these fields.
    package func keeping(_ keys: [String]) -> JSON { .object(members?.filter { keys.contains($0.key) } ?? []) }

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
    package func over(_ base: JSON) -> JSON { laid(over: base) { $0.over($1) } }

    /// This object's members over those of `base`. `combine` gets the new and the old value of a key that both have.
    func laid(over base: JSON, combine: (JSON, JSON) throws -> JSON) rethrows -> JSON {
        guard let members, var result = base.members else { return self }
        var places = Dictionary(zip(result.map(\.key), 0...)) { $1 }
        for member in members {
            if let place = places[member.key] {
                result[place].value = try combine(member.value, result[place].value)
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
}
#endif
