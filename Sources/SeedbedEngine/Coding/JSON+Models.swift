#if HAS_ENGINE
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
        guard let encoder else {
            dateDecodingStrategy = .custom { try Date(textOrSecondsFrom: $0) }
            return
        }
        if case .deferredToData = encoder.dataEncodingStrategy { dataDecodingStrategy = .deferredToData }
        if case .convertToSnakeCase = encoder.keyEncodingStrategy { keyDecodingStrategy = .convertFromSnakeCase }
        switch encoder.dateEncodingStrategy {
        case .iso8601: dateDecodingStrategy = .iso8601
        case .secondsSince1970: dateDecodingStrategy = .secondsSince1970
        case .millisecondsSince1970: dateDecodingStrategy = .millisecondsSince1970
        default: dateDecodingStrategy = .custom { try Date(textOrSecondsFrom: $0) }
        }
    }
}

extension JSONEncoder {
    /// Whether `JSONDecoder(reversing:)` reads all that it writes.
    var isReversible: Bool {
        if case .custom = keyEncodingStrategy { return false }
        if case .custom = dataEncodingStrategy { return false }
        switch dateEncodingStrategy {
        case .deferredToDate, .iso8601, .secondsSince1970, .millisecondsSince1970: return true
        default: return false
        }
    }
}

extension Date {
    /// An encoder writes a number unless it is told otherwise, and `{{now}}` writes ISO 8601.
    fileprivate init(textOrSecondsFrom decoder: any Decoder) throws {
        guard let text = try? String(from: decoder) else {
            self = try Date(from: decoder)
            return
        }
        self = try Date.ISO8601FormatStyle(includingFractionalSeconds: text.hasBytes(".")).parse(text)
    }
}

extension DecodingError {
    /// What is wrong and where, as in `$.title is missing`.
    var cause: String {
        func path(_ keys: [any CodingKey]) -> String {
            keys.reduce("$") { path, key in
                key.intValue.map { "\(path)[\($0)]" } ?? JSON.path(path, key: key.stringValue)
            }
        }
        switch self {
        case .keyNotFound(let key, let context): return "\(path(context.codingPath + [key])) is missing"
        case .valueNotFound(_, let context): return "\(path(context.codingPath)) is null"
        case .typeMismatch(let type, let context): return "\(path(context.codingPath)) is no \(type)"
        case .dataCorrupted(let context):
            return "\(path(context.codingPath)) cannot be read (\(context.debugDescription))"
        @unknown default: return "\(self)"
        }
    }
}
#endif
