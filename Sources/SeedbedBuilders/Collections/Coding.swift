#if HAS_ENGINE
import SeedbedCore

extension JSON {
    init(encoding value: some Encodable, with encoder: JSONEncoder?) throws {
        self = try JSONReader.read(encodeJSON(value, with: encoder), name: "\(type(of: value))") { try $0.tree() }
    }

    /// This value with only what differs between two encodings of it, so that the rest keeps its spelling.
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

extension JSONDecoder {
    /// A decoder for the dates and keys that `encoder` writes, unless a closure or a formatter writes them.
    convenience init(reversing encoder: JSONEncoder?) {
        self.init()
        guard let encoder else { return }
        if case .convertToSnakeCase = encoder.keyEncodingStrategy { keyDecodingStrategy = .convertFromSnakeCase }
        switch encoder.dateEncodingStrategy {
        case .iso8601: dateDecodingStrategy = .iso8601
        case .secondsSince1970: dateDecodingStrategy = .secondsSince1970
        case .millisecondsSince1970: dateDecodingStrategy = .millisecondsSince1970
        default: break
        }
    }
}
#endif
