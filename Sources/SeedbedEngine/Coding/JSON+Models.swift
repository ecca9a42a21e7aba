#if HAS_ENGINE
extension JSON {
    init(encoding value: some Encodable, with encoder: JSONEncoder?) throws {
        self = try JSONReader.read(encodeJSON(value, with: encoder), name: "\(type(of: value))") { try $0.tree() }
    }

    /// Applies the difference between `before` and `after` to this value. Members that did not change stay exactly as
    /// they were written.
    func applying(changeFrom before: JSON, to after: JSON) -> JSON {
        guard let members, before.members != nil, let changed = after.members else { return after }
        let kept = members.compactMap { member -> Member? in
            let (old, new) = (before[member.key], after[member.key])
            return old == new
                ? member : new.map { Member(member.key, member.value.applying(changeFrom: old ?? .null, to: $0)) }
        }
        return .object(kept + changed.filter { self[$0.key] == nil && before[$0.key] != $0.value })
    }
}
#endif
