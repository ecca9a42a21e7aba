import SeedbedEngine

/// A request and what answered it, whether from a journal or from an archive.
private protocol Traffic {
    var request: StubRequest { get set }
    var answer: Reply? { get set }
    var socket: SocketLog? { get set }
    var leftOut: LeftOut? { get set }
}

extension Exchange: Traffic {
    fileprivate var answer: Reply? {
        get { reply }
        set { reply = newValue ?? reply }
    }

    fileprivate var leftOut: LeftOut? {
        get { nil }
        set {
            missReason = missReason ?? newValue?.reason
            // A request with any body then gets the reason.
            if newValue?.requestBytes != nil { request.body = Data(Placeholder.marker.utf8) }
        }
    }
}

extension JournalEntry: Traffic {
    fileprivate var answer: Reply? {
        get { reply }
        set { reply = newValue }
    }
}

extension Redactor {
    /// Takes the secrets out in place, as a copy of a large archive would double the memory.
    ///
    /// - Parameter others: Traffic that is not kept. Its secrets may still stand in the exchanges.
    package func redact(_ exchanges: inout [Exchange], learningFrom others: [JournalEntry] = []) {
        var others = others
        isRecording = true
        run(.finding, over: &exchanges)
        isRecording = false
        run(.finding, over: &others)
        isRecording = true
        run(.spreading, over: &exchanges)
    }

    /// The entries without their secrets, and without any that earlier calls found.
    package func redacted(_ journal: consuming [JournalEntry]) -> [JournalEntry] {
        var entries = consume journal
        run(.finding, over: &entries)
        run(.spreading, over: &entries)
        for index in entries.indices {
            entries[index].stub = entries[index].stub.map(redacted(message:))
            entries[index].slowedBy = entries[index].slowedBy.map(redacted(message:))
            entries[index].explanation = entries[index].explanation.map(redacted(message:))
            entries[index].breaches = entries[index].breaches.map(scrubbed)
        }
        return entries
    }

    /// An entry that was redacted before, without the secrets that have been found since.
    package func withoutKnownSecrets(_ entry: JournalEntry) -> JournalEntry {
        var entries = [entry]
        run(.spreading, over: &entries)
        return entries[0]
    }

    /// A message was masked without the user's names, and may quote a secret that was found since.
    private func redacted(message: String) -> String { scrubbed(redacted(freeText: message)) }

    /// Placeholders are numbered in an order that does not depend on how requests interleaved. Answers come first, so
    /// that the placeholders which an app sees do not depend on the secrets that it sent.
    private func run(_ next: Pass, over traffic: inout [some Traffic]) {
        guard next == .finding || !known.isEmpty else { return }
        let routes = traffic.indices.map {
            traffic[$0].request.url.cut(at: "?").before + " " + traffic[$0].request.method
        }
        let order = traffic.indices.sorted { routes[$0] < routes[$1] }
        pass = next
        if next == .finding { for index in order { noteHost(of: traffic[index].request) } }
        for index in order { redactAnswer(of: &traffic[index]) }
        learnDoubtfulValues()
        if isRecording, given == nil { given = known }
        isRequest = true
        repeats = Repeats()
        for index in order { redactRequest(of: &traffic[index]) }
        learnDoubtfulValues()
        isRequest = false
        repeats = Repeats()
        pass = .finding
    }

    /// A request's host never changes, so neither may a part of it where an answer names that.
    private func noteHost(of request: StubRequest) {
        let host = request.url.pieces("/").dropFirst(2).first ?? ""
        for label in host.pieces(".") + [host] { doubtful.note(label, in: NamedField.unnamed.with(.identifier)) }
    }

    private func redactAnswer(of traffic: inout some Traffic) {
        redactMessages(of: &traffic)
        guard var reply = traffic.answer else { return }
        reply.headers = reply.headers.map { Header($0.name, redacted(header: $0)) }
        // A bare value is named by its path, as in `/oauth/token`.
        let name = traffic.request.url.cut(at: "?").before.pieces("/").last ?? ""
        let named = policy.field(name)
        let bare = named.role == .identifier ? NamedField.unnamed.with(.identifier) : NamedField.unnamed
        let field = named.sensitivity >= .credential ? named.limited(to: .ifGenerated) : bare
        let old = reply.body
        let answer = Repeats.Answer(body: old, type: reply.contentType, name: field.name)
        if let result = repeats[answer] {
            reply.body = result
        } else {
            let isEncoded = reply.headers.value("Content-Encoding") != nil
            let plain = (isEncoded ? try? inflated(old, name: "") : nil) ?? old
            let new = redacted(plain, of: traffic.request) { redacted(body: $0, type: answer.type, in: field) }
            if reply.isInUnknownCoding { state.cause = BodyState.isUnreadable }
            if let cause = state.cause, named.sensitivity != .kept {
                leaveOut(of: &traffic, because: cause) { $0.responseBytes = old.count }
                reply.body = Data()
            } else if new != plain {
                reply.body = new
                if plain != old { reply.headers.removeAll { $0.isNamed("Content-Encoding") } }
            }
            // Each request whose answer is left out or keeps a secret is named, so its answer is read again.
            if state.cause == nil, plain == old, leaks.isEmpty || !leaks.contains(traffic.request.description) {
                repeats.note(reply.body, for: answer)
            }
        }
        if reply.body.count != old.count { reply.chunks = reply.chunks?.moved(from: old, to: reply.body) }
        traffic.answer = reply
    }

    private func redactRequest(of traffic: inout some Traffic) {
        redactMessages(of: &traffic)
        var request = traffic.request
        let plain = request.decompressed
        currentRequest = plain
        defer { currentRequest = nil }
        let body = redacted(plain.body, of: request) {
            redacted(partsOf: plain) ?? redacted(upload: $0, type: plain.header("Content-Type"))
        }
        let coding = plain.header("Content-Encoding")?.lowercased() ?? ""
        // A recording does not hold such a body.
        if !isRecording, !body.isEmpty, ["br", "zstd", "compress"].contains(where: coding.hasBytes) {
            state.cause = BodyState.isUnreadable
        }
        let cause = state.cause
        if body != plain.body {
            request = plain
            request.body = body
        }
        request.url = redacted(url: request.url)
        for (name, value) in request.headers.sorted(by: <) {
            request.headers[name] = redacted(header: Header(name, value))
        }
        request.pathParameters = request.pathParameters.mapValues(scrubbed)
        traffic.request = request
        guard let cause else { return }
        traffic.request.body = Data()
        leaveOut(of: &traffic, because: cause) { $0.requestBytes = plain.body.count }
    }

    private func redactMessages(of traffic: inout some Traffic) {
        guard var log = traffic.socket else { return }
        var causes: [String] = []
        log.messages = log.messages.compactMap { entry -> JournalMessage? in
            guard entry.isFromApp == isRequest else { return entry }
            var copy = entry
            let type = entry.message.isText ? MediaType.text : MediaType.binary
            copy.message.data = redacted(entry.message.data, of: traffic.request) { redacted(body: $0, type: type) }
            guard let cause = state.cause else { return copy }
            causes.append(cause)
            return nil
        }
        if let cause = causes.first { leaveOut(of: &traffic, because: cause) { $0.messages += causes.count } }
        // A longer reason might not fit its frame.
        if let reason = log.closure?.reason, scrubbed(reason) != reason { log.closure?.reason = Placeholder.marker }
        traffic.socket = log
    }

    private func leaveOut(of traffic: inout some Traffic, because cause: String, _ note: (inout LeftOut) -> Void) {
        var parts = traffic.leftOut ?? LeftOut(cause: cause)
        note(&parts)
        traffic.leftOut = parts
        if isRecording { leftOut[traffic.request.description] = parts.reason }
    }

    /// The second pass walks text only if it has a known secret. Afterwards `state` says whether to leave the body out.
    private func redacted(_ body: Data, of request: StubRequest, walk: (Data) -> Data) -> Data {
        state = BodyState()
        guard pass == .spreading else { return walk(body) }
        func holdsSecret(_ data: Data) -> Bool { !known.replacements(in: [UInt8](data), isRequest: isRequest).isEmpty }
        guard body.hasControls || holdsSecret(body) || String(exactly: body) == nil else { return body }
        var result = walk(body)
        guard state.cause == nil, holdsSecret(result) else { return result }
        if !state.isBinary {
            if !policy.hasKeptAny { result = withoutGeneratedSecrets(result) }
            if holdsSecret(result) { leaks.insert(request.description) }
        } else if !(isRecording && isRequest) {
            state.cause = BodyState.holdsSecret
        }
        return result
    }

    /// A generated secret goes even where no walker looks, as from the name of an element. A word there is a real name.
    private func withoutGeneratedSecrets(_ text: Data) -> Data {
        let bytes = [UInt8](text)
        var splice = Splice()
        for (range, replacement) in known.replacements(in: bytes, isRequest: isRequest)
        where ValueShape(String(lossy: bytes[range])) == .generated {
            splice.replace(range, with: replacement)
        }
        return splice.applied(to: text)
    }
}

extension [Reply.Chunk] {
    /// The chunks of a body whose lines changed in length. Each ends in the same line as before.
    fileprivate func moved(from old: Data, to new: Data) -> Self {
        func lineStarts(_ data: Data) -> [Int] {
            [0] + data.enumerated().filter { $0.element == ASCII.lineFeed }.map { $0.offset + 1 }
        }
        let oldStarts = lineStarts(old)
        let newStarts = lineStarts(new) + [new.count]
        var line = 0
        var oldEnd = 0
        var newEnd = 0
        return map { chunk in
            oldEnd += chunk.length
            while line + 1 < oldStarts.count && oldStarts[line + 1] <= oldEnd { line += 1 }
            let isInLine = oldEnd < old.count && line + 1 < newStarts.count
            let end = isInLine ? Swift.min(newStarts[line] + oldEnd - oldStarts[line], newStarts[line + 1]) : new.count
            defer { newEnd = end }
            return Reply.Chunk(length: end - newEnd, delay: chunk.delay)
        }
    }
}
