import SeedbedCore
import SeedbedRecording

/// A request as `--journal`, the control API and the traffic page spell it.
package struct JournalObject {
    /// Stubs share their bodies, so a journal that is small in memory could be gigabytes of text.
    private static let bodyLimit = 8 << 20
    static let totalLimit = 64 << 20

    package var entry: JournalEntry
    /// The size of a response's body that was left out.
    var omittedBytes: Int?

    package init(_ entry: JournalEntry) {
        self.entry = entry
        if entry.responseBody.count > Self.bodyLimit { omitBody() }
    }

    fileprivate mutating func omitBody() {
        omittedBytes = entry.responseBody.count
        entry.reply?.body = Data()
        entry.reply?.chunks = []
    }

    /// Undoes the compression of the request's body, if there is `room`. The redactor has read it that way too.
    mutating func decodeRequestBody(taking room: inout Int) {
        guard room > 0, !entry.request.body.isEmpty, entry.request.header("Content-Encoding") != nil,
            let body = try? entry.request.decodedBody, body.count <= min(room, Self.bodyLimit)
        else { return }
        entry.request.body = body
        room -= body.count
    }

    package func json(withNumber: Bool = false) -> JSON {
        let request = entry.request
        let sent = Self.spelling(of: request.body)
        let received = Self.spelling(of: entry.responseBody)
        return .fields([
            "number": withNumber ? .integer(entry.number) : nil,
            "method": .string(request.method), "url": .string(request.url), "headers": Self.json(of: request.headers),
            "body": sent.text, "bodyBase64": sent.base64,
            "stub": entry.stub.map(JSON.string) ?? .null, "network": .bool(entry.reachedNetwork),
            "status": entry.status.map(JSON.integer) ?? .null,
            "error": entry.error.map { .string(ErrorNames.name(of: $0.errorCode)) },
            "explanation": entry.explanation.map(JSON.string),
            "start": entry.start == .distantPast ? nil : .string(Self.dateStyle.format(entry.start)),
            "duration": entry.duration.map(JSON.seconds),
            "responseHeaders": entry.status == nil ? nil : Self.json(of: entry.responseHeaders),
            "responseBody": received.text, "responseBodyBase64": received.base64,
            "responseBodyOmitted": omittedBytes.map(JSON.integer), "messages": entry.socket?.json,
            "breaches": entry.breaches.isEmpty ? nil : .array(entry.breaches.map(JSON.string)),
        ])
    }

    static let dateStyle = Date.ISO8601FormatStyle(includingFractionalSeconds: true)

    private static func spelling(of body: Data) -> (text: JSON?, base64: JSON?) {
        guard !body.isEmpty else { return (nil, nil) }
        return String(exactly: body).map { (.string($0), nil) } ?? (nil, .string(body.base64EncodedString()))
    }

    private static func json(of headers: [String: String]) -> JSON {
        .object(headers.sorted(by: <).map { JSON.Member($0.key, .string($0.value)) })
    }
}

extension [JournalObject] {
    /// The objects without their secrets, and without the largest and oldest bodies if all together are past the limit.
    package func prepared(by redactor: Redactor) -> [JournalObject] {
        var objects = self
        let sizes = map(\.entry.responseBody.count)
        var total = 0
        for index in indices.sorted(by: { (sizes[$0], $1) < (sizes[$1], $0) }) {
            total += sizes[index]
            if total > JournalObject.totalLimit { objects[index].omitBody() }
        }
        for (index, entry) in redactor.redacted(objects.map(\.entry)).enumerated() { objects[index].entry = entry }
        return objects
    }
}
