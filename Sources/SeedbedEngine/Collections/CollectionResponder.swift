#if HAS_ENGINE
/// Answers one route of a collection.
struct CollectionResponder: Responder {
    /// A reply, and what to do to the items once it is certain to be given.
    struct Answer {
        let reply: Reply
        var change: () -> Void = {}
    }

    let store: ItemStore
    let route: CollectionShape.Route

    var shape: CollectionShape { store.shape }
    var name: String { "a collection" }
    var readsBody: Bool { ![.list, .read, .delete].contains(route.action) }
    var fileKeys: [JSON.Member]? { nil }

    func summary(of response: StubResponse) -> String { "\(route.action), in the \(store)" }

    func answer(_ request: StubRequest, as response: StubResponse) throws -> Outcome.Kind {
        var reply = try store.lock.withLock {
            let answer: Answer
            do {
                answer = try decide(request)
            } catch {
                answer = Answer(reply: refusal((error as? SeedbedError)?.code == .tooLarge ? 507 : 400, "\(error)"))
            }
            try answer.reply.validate()
            answer.change()
            return answer.reply
        }
        reply.slow(by: response.reply)
        return .reply(reply)
    }

    /// Works out the answer without changing any item. An error becomes the message of a 400 or a 507.
    private func decide(_ request: StubRequest) throws -> Answer {
        if route.action == .create { return try create(for: request) }
        if route.action == .list {
            return Answer(reply: try shape.jsonServer == nil ? page(for: request) : jsonServerPage(for: request))
        }
        let id = route.idName.flatMap { request.pathParameters[$0] } ?? store.entries(limit: 1).first?.id ?? ""
        guard let entry = store.table[id], belongs(entry.item, to: request, LinkedItems(store)) else {
            return Answer(reply: notFound(id: id))
        }
        switch route.action {
        case .read where shape.jsonServer != nil: return Answer(reply: try jsonServerReply(with: entry, for: request))
        case .read: return Answer(reply: try reply(with: entry))
        case .delete where shape.jsonServer != nil: return try jsonServerDelete(entry, for: request)
        case .delete: return Answer(reply: try reply(with: entry)) { store.table.remove(id) }
        default: return try update(entry, for: request)
        }
    }

    /// Whether the item is under the URL's parents. One that lacks a hidden field is under every value of it.
    func belongs(_ item: JSON, to request: StubRequest, _ items: LinkedItems) -> Bool {
        route.fields.allSatisfy { field in
            items.value(at: field, in: item)?.isSpelled(request.pathParameters[field] ?? "")
                ?? shape.hidden.contains(field)
        }
    }

    // MARK: Replies

    /// The item as an answer shows it. If nothing has to change, its stored text is passed as a `.number`, because the
    /// JSON writer copies a number's text as it is. That saves encoding the item again.
    func shown(_ entry: ItemTable.Entry, _ items: LinkedItems) throws -> JSON {
        shape.links.isEmpty && route.hidden.isEmpty
            ? .number(entry.text) : try items.expanded(entry.item).removing(shape.hidden + route.hidden)
    }

    func reply(with entry: ItemTable.Entry) throws -> Reply {
        let status = route.action == .create ? 201 : route.action == .delete ? 204 : 200
        let items = LinkedItems(store)
        items.pending = entry
        return try reply(status, route.answer ?? (route.action == .delete ? .null : shape.item)) { slot in
            try slot.cut(at: ".").after.map { items.value(at: $0, in: entry.item) ?? .null } ?? shown(entry, items)
        }
    }

    /// The route's answer, with a value for each placeholder of the envelope and the headers.
    func reply(_ status: Int, _ envelope: JSON, _ value: (String) throws -> JSON) rethrows -> Reply {
        let headers = try route.headers.compactMap { try header($0, value) }
        var reply = Reply(status: route.status ?? status, headers: headers)
        var body: [UInt8] = []
        try envelope.filled(value).write(to: &body)
        if envelope != .null { reply.setBody(Data(body), mediaType: MediaType.json) }
        return reply
    }

    /// Fills a header. Where it holds a URL, as `Location` does, values are percent-encoded unless they start the URL.
    private func header(_ template: JSON.Member, _ value: (String) throws -> JSON) rethrows -> Header? {
        let holdsURL = ["Location", "Content-Location", "Link"].contains { $0.equalsIgnoringCase(template.key) }
        var startsURL = ["{{", "<{{"].contains { template.value.string?.hasPrefix($0) == true }
        let filled = try template.value.filled { slot in
            defer { startsURL = false }
            let found = try value(slot)
            guard holdsURL, !startsURL, slot != "nextURL", let text = found.string else { return found }
            return .string(percentEncoded(text))
        }
        return filled.scalarText.map { Header(template.key, Escaping.header.text(of: .string($0))) }
    }

    func notFound(id: String) -> Reply { refusal(404, "there is no item with the id \(quoted(id))") }

    func refusal(_ status: Int, _ message: String) -> Reply {
        let errors = route.errors?.over(shape.errors ?? .null) ?? shape.errors
        let envelope = errors?[String(status)] ?? .fields(["error": .string("{{message}}")])
        guard envelope != .bool(false) else { return Reply(status: status) }
        let body = Data(envelope.filled { _ in .string(message) }.compactText().utf8)
        let type = errors?["type"]?.string.map { [Header("Content-Type", $0)] }
        return Reply(status: status, headers: type ?? [], body: body, mediaType: MediaType.json)
    }
}

extension ItemStore {
    /// What reading the item with `id` answers.
    package func response(for id: String) throws -> StubResponse {
        let responder = CollectionResponder(
            store: self, route: shape.routes.first { $0.action == .read } ?? .init(action: .read))
        return StubResponse(try table[id].map(responder.reply(with:)) ?? responder.notFound(id: id))
    }
}
#endif
