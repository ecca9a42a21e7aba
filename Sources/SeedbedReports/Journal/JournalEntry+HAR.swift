import Foundation
import SeedbedEngine

extension JournalEntry {
    /// The keys of a HAR file's entry that only a journal needs. Seedbed's own export has those that start with `_`.
    static let archivedKeys = wordSet("time comment _stub _network _explanation")

    /// An entry as it was archived. Unlike a replay, it keeps a request that failed, and the headers of the transfer.
    init(archived entry: inout HAREntry, number: Int) {
        self.init(entry.sent)
        self.number = number
        let start = entry["startedDateTime"]?.string.flatMap { try? Date(instant: $0) }
        date = start ?? .distantPast
        duration = .seconds(min(max(0, entry["time"]?.numeric ?? 0) / 1000, 1e9))
        let response = entry["response"] ?? .null
        let error = response["_urlError"]?.string.flatMap { try? ErrorNames.code(named: $0) } ?? NSURLErrorUnknown
        reply = entry.status > 0 ? entry.received().reply : Reply(ending: .error(error))
        if entry["_webSocketMessages"] != nil { socket = entry.socketLog(since: start?.timeIntervalSince1970) }
        if let cause = response["_leftOut"]?.string {
            leftOut = LeftOut(cause: cause)
            if response["content"]?["text"] == nil {
                leftOut?.responseBytes = response["content"]?["size"]?.wholeNumber
            }
        }

        stub = entry["_stub"]?.string
        reachedNetwork = entry["_network"] != .bool(false)
        explanation = entry["_explanation"]?.string ?? response["_error"]?.string ?? response["_failureText"]?.string
        // An export of an earlier release has only its comment, whose wording is therefore fixed.
        guard entry["_network"] == nil, let comment = entry["comment"]?.string else { return }
        if comment.hasPrefix("No stub matches") {
            explanation = comment
            reachedNetwork = false
        } else if comment.hasPrefix("Stub: "), comment != "Stub: none" {
            stub = comment.cut(at: " ").after
            reachedNetwork = false
        }
    }
}
