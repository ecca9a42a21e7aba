#if HAS_ENGINE
/// A server-sent event as it stands in a `text/event-stream` body.
func serverSentEvent(_ data: String, name: String?, id: String?) throws -> String {
    var lines = [name.map { "event: \($0)" }, id.map { "id: \($0)" }].compactMap { $0 }
    guard !lines.joined().contains(where: \.isNewline) else {
        throw SeedbedError.invalid("an event's name and id cannot hold a line break")
    }
    lines += data.eventLines.map { "data: \($0)" }
    return lines.joined(separator: "\n") + "\n\n"
}
#endif
