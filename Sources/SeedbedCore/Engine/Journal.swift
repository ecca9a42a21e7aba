#if HAS_ENGINE
import Foundation

/// A request that the app made, and what answered it.
public struct JournalEntry: Sendable {
    /// The request.
    public package(set) var request: StubRequest
    /// The stub that answered, as its route and where it was declared, or `nil` if none matched.
    public package(set) var stub: String?
    /// Whether the request went on to the real network.
    public package(set) var reachedNetwork: Bool = false
    /// The request's place among all that the engine has seen, from 1.
    package var number = 0
    package var date = Date()
    /// `nil` while the answer is outstanding.
    package var reply: ResponsePlan?
    package var explanation: String?

    package init(_ request: StubRequest) { self.request = request }

    /// The status of the answer, or `nil` if there is none, or none yet.
    public var status: Int? { reply?.hasHead == true ? reply?.status : nil }

    /// The error that the request ended with. It is `cancelled` if the app stopped waiting before the answer was known.
    public var error: URLError? {
        guard case .error(let code) = reply?.ending else { return nil }
        return URLError(code: code, url: URL(string: request.url), message: explanation)
    }
}

extension JournalEntry: CustomStringConvertible {
    /// The request, its result and what answered it, with credentials masked.
    public var description: String {
        let result = stub == nil && !reachedNetwork ? "" : "\(reply?.summary ?? "waiting"), "
        return "\(request) -> \(result)\(reachedNetwork ? "the network" : stub ?? "no stub")"
    }
}

/// The latest requests, bounded in number and in the bytes that only the journal keeps alive.
struct Journal {
    private var slots: [TrackedRequest?] = []
    private var first = 0
    private var bytes = 0
    private(set) var dropped = 0

    var entries: [JournalEntry] { slots[first...].compactMap { $0?.entry } }

    mutating func append(_ record: TrackedRequest) {
        slots.append(record)
        charge(record, record.cost)
    }

    /// Counts further bytes of a record, if it is still here.
    mutating func charge(_ record: TrackedRequest, _ cost: Int) {
        guard first < slots.count, let oldest = slots[first], oldest.number <= record.number else { return }
        bytes += cost
        while slots.count - first > Limits.journalEntries || bytes > Limits.bytes && slots.count - first > 1 {
            bytes -= slots[first]?.cost ?? 0
            slots[first] = nil
            first += 1
            dropped += 1
        }
        if first >= Limits.journalEntries {
            slots.removeFirst(first)
            first = 0
        }
    }
}
#endif
