import SeedbedEngine

extension Redactor {
    /// `nil` unless the body is a binary property list. It keeps its bytes if it has no secret.
    func redacted(propertyList body: Data) -> Data? {
        guard body.starts(with: "bplist".utf8) else { return nil }
        guard let root = try? PropertyListSerialization.propertyList(from: body, options: [], format: nil) else {
            state.cause = BodyState.isUnreadable
            return body
        }
        var walker = PropertyListWalker(redactor: self, isArchive: (root as? [String: Any])?["$archiver"] != nil)
        let new = walker.redacted(root, in: .unnamed)
        guard walker.hasChanged else { return body }
        let written = try? PropertyListSerialization.data(fromPropertyList: new, format: .binary, options: 0)
        if written == nil { state.cause = BodyState.holdsSecret }
        return written ?? body
    }
}

private struct PropertyListWalker {
    private static let kind = "property list key"

    let redactor: Redactor
    /// Whether `NSKeyedArchiver` wrote it. Its values then stand apart from their names.
    let isArchive: Bool
    var hasChanged = false

    mutating func redacted(_ value: Any, in field: NamedField) -> Any {
        if let members = value as? [String: Any] {
            var new = members
            // Sorted, so that the placeholders are numbered alike on each run.
            for (key, member) in members.sorted(by: { $0.key < $1.key }) {
                noteIfArchived(name: key)
                new[key] = redacted(member, in: redactor.policy.field(key, in: field))
            }
            return new
        }
        if let elements = value as? [Any] { return elements.map { redacted($0, in: field.element) } }
        if let text = value as? String {
            noteIfArchived(name: text)
            return noting(redactor.redacted(text, in: isArchive ? .nameless : field, kind: Self.kind), inPlaceOf: text)
        }
        if let data = value as? Data {
            return noting(redactor.redacted(blob: data, in: field, kind: Self.kind), inPlaceOf: data)
        }
        // A Boolean reads as 0 or 1.
        guard let number = value as? Int, number > 1, redactor.isSecret(integer: String(number), in: field) else {
            return value
        }
        return noting(0, inPlaceOf: number)
    }

    private mutating func noting<Value: Equatable>(_ new: Value, inPlaceOf old: Value) -> Value {
        hasChanged = hasChanged || new != old
        return new
    }

    private func noteIfArchived(name: String) {
        guard isArchive, !name.hasBytes(" "), redactor.policy.field(name).sensitivity >= .credential else { return }
        redactor.state.cause = BodyState.holdsSecret
    }
}
