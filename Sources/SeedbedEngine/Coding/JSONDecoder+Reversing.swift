#if HAS_ENGINE
extension JSONDecoder {
    /// The decoder of a set, or one that undoes its encoder.
    static func of(_ coding: JSONCoding?) throws -> JSONDecoder {
        if let decoder = coding?.decoder { return decoder }
        // A wrong guess at the keys would give `nil` for each optional property, and no error.
        if let encoder = coding?.encoder, case .custom = encoder.keyEncodingStrategy {
            throw SeedbedError.invalid("The set's encoder has a custom key strategy, so give the set a decoder too.")
        }
        return (coding?.encoder).map { JSONDecoder(reversing: $0) } ?? JSONDecoder()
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
#endif
