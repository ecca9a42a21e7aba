#if HAS_ENGINE
extension JSON {
    /// This value with a merge patch applied, by RFC 7396. Keys keep their order, and new ones come last.
    package func patched(with patch: JSON) -> JSON {
        guard let changes = patch.members else { return patch }
        let old = members ?? []
        var values = Dictionary(old.map { ($0.key, $0.value) }) { $1 }
        for change in changes {
            values[change.key] = change.value == .null ? nil : (values[change.key] ?? .null).patched(with: change.value)
        }
        return .object(
            (old + changes).compactMap { member in values.removeValue(forKey: member.key).map { Member(member.key, $0) }
            })
    }

    /// One patch that does what this one and then `next` would do.
    func followed(by next: JSON) throws -> JSON {
        guard next.members == nil || members != nil else {
            throw SeedbedError.invalid("one patch replaces a value that the next one merges into; give one patch")
        }
        return try next.laid(over: self) { new, old in try old.followed(by: new) }
    }
}
#endif
