import SeedbedEngine

/// A request as `--journal`, the control API and the traffic page spell it.
package struct JournalObject {
    /// Stubs share their bodies, so a journal that is small in memory could be gigabytes of text.
    private static let bodyLimit = 8 << 20
    static let totalLimit = 64 << 20

    package var entry: JournalEntry
    /// The size of a response's body that was left out.
    var omittedBytes: Int?
    /// The size of a request's body that was left out.
    var omittedRequestBytes: Int?
    /// How many of a socket's messages were left out.
    var omittedMessages: Int?

    package init(_ entry: JournalEntry) { self.entry = entry }

    fileprivate enum Part: CaseIterable {
        case request
        case response
        case messages
    }

    fileprivate func size(of part: Part) -> Int {
        switch part {
        case .request: entry.request.body.count
        case .response: entry.responseBody.count
        case .messages: entry.socket?.cost ?? 0
        }
    }

    /// Leaves out a body, or those messages, for which there is no room. The latest messages get it first.
    fileprivate mutating func fit(_ part: Part, into room: inout Int) {
        switch part {
        case .request:
            guard !Self.reserve(entry.request.body, in: &room, limit: Self.totalLimit) else { return }
            omittedRequestBytes = entry.request.body.count
            entry.request.body = Data()
        case .response:
            guard !Self.reserve(entry.responseBody, in: &room) else { return }
            omittedBytes = entry.responseBody.count
            entry.reply?.body = Data()
            entry.reply?.chunks = []
        case .messages:
            guard let log = entry.socket else { return }
            let kept = log.messages.reversed().filter { Self.reserve($0.message.data, in: &room, adding: 64) }
            guard kept.count < log.total else { return }
            omittedMessages = (omittedMessages ?? 0) + log.total - kept.count
            entry.socket?.messages = kept.reversed()
        }
    }

    /// Takes the room that the bytes need, if there is enough. JSON spells a control character in six bytes.
    private static func reserve(_ data: Data, in room: inout Int, limit: Int = bodyLimit, adding extra: Int = 0) -> Bool
    {
        guard data.count <= min(limit, room) else { return false }
        let controls = data.withUnsafeBytes { bytes in bytes.count { $0 < ASCII.space && !$0.isSpace } }
        let needed = data.count + 5 * controls + extra
        guard needed <= room else { return false }
        room -= needed
        return true
    }

    /// Undoes the compression of the request's body, if there is `room`. The redactor has read it that way too.
    mutating func decodeRequestBody(taking room: inout Int) {
        guard entry.request.header("Content-Encoding") != nil,
            let body = try? entry.request.decodedBody(limit: min(room, Self.bodyLimit)), Self.reserve(body, in: &room)
        else { return }
        entry.request.body = body
    }

    package func json(withNumber: Bool = false) -> JSON {
        let request = entry.request
        let sent = Self.spelling(of: request.body)
        let received = Self.spelling(of: entry.responseBody)
        let messageCount = (omittedMessages ?? 0) + (entry.leftOut?.messages ?? 0)
        return .fields([
            "number": withNumber ? .integer(entry.number) : nil,
            "method": .string(request.method), "url": .string(request.url), "headers": Self.json(of: request.headers),
            "body": sent.text, "bodyBase64": sent.base64,
            "bodyOmitted": (omittedRequestBytes ?? entry.leftOut?.requestBytes).map(JSON.integer),
            "stub": entry.stub.map(JSON.string) ?? .null, "network": .bool(entry.reachedNetwork),
            "slowedBy": entry.slowedBy.isEmpty ? nil : .array(entry.slowedBy.map(JSON.string)),
            "status": entry.status.map(JSON.integer) ?? .null,
            "error": entry.error.map { .string(ErrorNames.name(of: $0.errorCode)) },
            "explanation": entry.explanation.map(JSON.string),
            "start": entry.start == .distantPast ? nil : .string(Self.dateStyle.format(entry.start)),
            "duration": entry.duration.map(JSON.seconds),
            "responseHeaders": entry.status == nil ? nil : Self.json(of: entry.responseHeaders),
            "responseBody": received.text, "responseBodyBase64": received.base64,
            "responseBodyOmitted": (omittedBytes ?? entry.leftOut?.responseBytes).map(JSON.integer),
            "messages": entry.socket?.json,
            "messagesOmitted": messageCount == 0 ? nil : .integer(messageCount),
            "omittedBecause": entry.leftOut.map { .string($0.cause) },
            "breaches": entry.breaches.isEmpty ? nil : .array(entry.breaches.map(JSON.string)),
        ])
    }

    /// A journal's line without the secrets that were found after it was written. Its bodies are read as bodies, since
    /// a change to their base64 would damage them.
    package static func line(_ line: Data, withoutSecretsOf redactor: Redactor) -> String {
        guard let json = JSON(parsing: line), var object = try? JournalObject(json: json, number: 0) else {
            return redactor.scrubbed(String(lossy: line))
        }
        let before = object.json()
        object.entry = redactor.withoutKnownSecrets(object.entry)
        let after = object.json()
        return redactor.scrubbed(after == before ? String(lossy: line) : after.compactText())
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
    /// The objects without their secrets, and without the largest and oldest bodies and messages past the limit.
    package func prepared(by redactor: Redactor) -> [JournalObject] {
        var objects = self
        var parts: [(index: Int, part: JournalObject.Part, size: Int)] = []
        for index in indices.reversed() {
            for part in JournalObject.Part.allCases {
                let size = self[index].size(of: part)
                if size > 0 { parts.append((index, part, size)) }
            }
        }
        var room = JournalObject.totalLimit
        for (index, part, _) in parts.sorted(by: { $0.size < $1.size }) { objects[index].fit(part, into: &room) }
        for (index, entry) in redactor.redacted(objects.map(\.entry)).enumerated() { objects[index].entry = entry }
        return objects
    }
}
