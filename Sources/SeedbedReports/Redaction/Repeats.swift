import SeedbedEngine

/// A cache of redacted headers, values and bodies, as most traffic repeats them.
///
/// It holds for one pass in one direction, and its size is bounded.
struct Repeats {
    /// A response's body, with all that decides how it is read.
    struct Answer: Equatable {
        let body: Data
        let type: String?
        let name: String
    }

    private static let capacity = 10_000

    private var headers: [Header: String] = [:]
    private var harmless: Set<String> = []
    /// Requests are walked route by route, so a few are enough. A hash of `Data` reads only its start.
    private var answers: [(answer: Answer, result: Data)] = []

    subscript(header: Header) -> String? { headers[header] }

    mutating func note(_ result: String, for header: Header) {
        if headers.count >= Self.capacity { headers.removeAll(keepingCapacity: true) }
        headers[header] = result
    }

    subscript(answer: Answer) -> Data? { answers.last { $0.answer == answer }?.result }

    mutating func note(_ result: Data, for answer: Answer) {
        if answers.count >= 8 { answers.removeFirst() }
        answers.append((answer, result))
    }

    func isHarmless(_ value: String) -> Bool { Self.isShort(value) && harmless.contains(value) }

    mutating func noteHarmless(_ value: String) {
        if harmless.count >= Self.capacity { harmless.removeAll(keepingCapacity: true) }
        if Self.isShort(value) { harmless.insert(value) }
    }

    private static func isShort(_ value: String) -> Bool { value.utf8.count <= 200 }
}
