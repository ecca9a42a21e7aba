#if HAS_ENGINE
/// Knows which UUIDs and placeholders came from the server. An app sends those back unchanged on every replay.
final class Provenance {
    private let exchanges: [Exchange]

    /// - Parameter exchanges: In the order of their requests.
    init(_ exchanges: [Exchange]) { self.exchanges = exchanges }

    /// Whether a response before this request gave the UUID, other than by repeating one that the app made.
    func isGiven(uuid: String, before number: Int) -> Bool {
        let key = uuid.lowercased().hashValue
        return firstResponseWith[key].map { $0 < number && $0 < firstWriteWith[key] ?? .max } ?? false
    }

    /// Whether responses hold every placeholder in the text.
    func isGiven(placeholdersIn text: String) -> Bool {
        Self.identifiers(in: Data(text.utf8)).allSatisfy { firstResponseWith[$0] != nil }
    }

    /// Whether a response held every placeholder in the text before any request did. Otherwise it was an echo.
    func isGivenFirst(placeholdersIn text: String) -> Bool {
        Self.identifiers(in: Data(text.utf8)).allSatisfy {
            firstResponseWith[$0, default: .max] < firstRequestWith[$0, default: .max]
        }
    }

    /// For each identifier, the number of the first exchange whose response has it. Most traffic never needs this.
    private lazy var firstResponseWith: [Int: Int] = firstNumbers { exchange in
        let messages = exchange.socket?.messages.filter { !$0.isFromApp }.map(\.message.data) ?? []
        return [exchange.reply.body] + exchange.reply.headers.map { Data($0.value.utf8) } + messages
    }

    /// For each identifier, the number of the first `POST`, `PUT` or `PATCH` that sends it to the server.
    private lazy var firstWriteWith: [Int: Int] = firstNumbers { exchange in
        ["POST", "PUT", "PATCH"].contains(exchange.request.method)
            ? [Data(exchange.request.url.utf8), exchange.request.body] : []
    }

    /// For each identifier, the number of the first request that has it anywhere.
    private lazy var firstRequestWith: [Int: Int] = firstNumbers { exchange in
        let request = exchange.request
        let messages = exchange.socket?.messages.filter(\.isFromApp).map(\.message.data) ?? []
        let headers = request.headers.values.map { Data($0.utf8) }
        return [Data(request.url.utf8), request.body] + headers + messages
    }

    private func firstNumbers(in texts: (Exchange) -> [Data]) -> [Int: Int] {
        var numbers: [Int: Int] = [:]
        for exchange in exchanges.reversed() {
            for identifier in texts(exchange).flatMap(Self.identifiers) { numbers[identifier] = exchange.number }
        }
        return numbers
    }

    /// The UUIDs and placeholders in a text. Only their hashes are kept, because an archive may have millions.
    private static func identifiers(in text: Data) -> [Int] {
        let bytes = [UInt8](text)
        let initials = (Placeholder.marker.utf8.first, Placeholder.hexMarker.utf8.first)
        var found: [Int] = []
        var index = 0
        while index < bytes.count {
            let byte = bytes[index]
            if byte == ASCII.hyphen, index >= 8, let length = ValueShape.uuidLength(in: bytes[(index - 8)...]) {
                found.append(String(lossy: bytes[(index - 8)...].prefix(length)).lowercased().hashValue)
            } else if byte == initials.0 || byte == initials.1, let length = Placeholder.length(in: bytes[index...]) {
                found.append(String(lossy: bytes[index...].prefix(length)).lowercased().hashValue)
            }
            index += 1
        }
        return found
    }
}
#endif
