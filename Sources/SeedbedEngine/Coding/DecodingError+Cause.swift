#if HAS_ENGINE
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
