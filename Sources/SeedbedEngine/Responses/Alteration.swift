#if HAS_ENGINE
/// What a stub changes in a real server's answer.
package struct Alteration: Sendable, Equatable {
    package var status: Int?
    /// These take the place of the real headers of the same names. A `Set-Cookie` is added to the real ones.
    package var headers: [Header]
    package var patch: JSON?
    package var bytesPerSecond: Int?
    /// The seconds before the real server is asked.
    package var delay: Double

    package init(
        status: Int? = nil, headers: [Header] = [], patch: JSON? = nil, bytesPerSecond: Int? = nil, delay: Double = 0
    ) {
        self.delay = delay
        self.status = status
        self.headers = headers
        self.patch = patch
        self.bytesPerSecond = bytesPerSecond
    }

    /// Whether the real answer stays as it is.
    package var isEmpty: Bool { self == Alteration(delay: delay) }
    var summary: String { isEmpty ? "network" : patch == nil ? "network, changed" : "network, patched" }

    /// Returns a listener for the real server's events, which changes them and sends them to `feed`.
    ///
    /// A patch needs the whole body, and so does a true `Content-Length`. Only a body of unknown length streams.
    ///
    /// - Parameter place: The request and its stub, for messages.
    package func filter(into feed: Delivery, method: String, place: String) -> Delivery.Listener {
        let gathered = Locked<Reply?>(nil)
        return { event in
            do {
                for changed in try gathered.withLock({ try events(for: event, gathered: &$0, method: method) }) {
                    feed.send(changed)
                }
            } catch {
                feed.send(.end(SeedbedError.wrapping(error, in: place)))
            }
        }
    }

    private func events(for event: ResponseEvent, gathered: inout Reply?, method: String) throws
        -> [ResponseEvent]
    {
        switch event {
        case .head(var head, _):
            guard patch == nil, head.headers.value("Content-Length") == nil else {
                gathered = head
                return []
            }
            head.chunks = []
            return [.head(changingHead(of: head))]
        case .data(let data) where gathered != nil:
            guard (gathered?.body.count ?? 0) + data.count <= Limits.bytes else {
                throw Limits.exceeded("the real body", limit: Limits.bytes)
            }
            gathered?.body.append(data)
            return []
        case .end(nil):
            guard var whole = gathered else { return [event] }
            try patchBody(of: &whole, method: method)
            whole = changingHead(of: whole)
            whole.chunks = nil
            return [.head(whole)] + (whole.hasBody(method: method) ? [.data(whole.body)] : []) + [event]
        case .data, .end:
            return [event]
        }
    }

    /// The real session has decoded the body, so its encoding no longer holds.
    private func changingHead(of real: Reply) -> Reply {
        var reply = real
        reply.status = status ?? real.status
        reply.headers.removeAll { header in
            header.isNamed("Content-Encoding") || !header.isNamed("Set-Cookie") && headers.value(header.name) != nil
        }
        reply.headers += headers
        return reply
    }

    /// Redirects, and answers that never have a body, such as a 204, are not patched.
    private func patchBody(of reply: inout Reply, method: String) throws {
        guard let patch, reply.hasBody(method: method), !(300..<400).contains(reply.status) else { return }
        guard let text = try? utf8Text(of: reply.body, name: ""), let real = JSON(parsing: text) else {
            let type = reply.contentType.map { shortened(MediaType.essence($0)) } ?? "no media type"
            throw SeedbedError.invalid(
                "the patch needs a JSON body, but the server answered \(reply.status) with "
                    + "\(counted(reply.body.count, "byte")) (\(type)); remove the patch, or give the stub a body instead"
            )
        }
        reply.body = Data(real.patched(with: patch).compactText().utf8)
    }
}
#endif
