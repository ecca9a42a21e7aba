#if HAS_ENGINE
/// Answers one route of a collection.
struct CollectionResponder: Responder {
    let store: ItemStore
    let route: CollectionShape.Route

    private var shape: CollectionShape { store.shape }
    var name: String { "a collection" }
    var readsBody: Bool { ![.list, .read, .delete].contains(route.action) }
    var fileKeys: [JSON.Member]? { nil }

    func summary(of response: StubResponse) -> String { "\(route.action), in the \(store)" }

    func answer(_ request: StubRequest, as response: StubResponse) throws -> Outcome.Kind {
        var reply = store.lock.withLock {
            do {
                return try route.action == .list ? page(for: request) : act(on: request)
            } catch {
                return refusal((error as? SeedbedError)?.code == .tooLarge ? 507 : 400, "\(error)")
            }
        }
        try reply.validate()
        reply.slow(by: response.reply)
        return .reply(reply)
    }

    private func act(on request: StubRequest) throws -> Reply {
        guard let id = route.idName.flatMap({ request.pathParameters[$0] }) else { return try create(for: request) }
        guard let old = store.table[id], belongs(old.item, to: request) else { return absence(of: id) }
        if route.action == .delete { store.table.remove(id) }
        guard readsBody else { return reply(with: old) }
        let body = try body(of: request)
        let new =
            route.action == .patch
            ? old.item.patched(with: body) : body.over(route.action == .merge ? old.item : .object([]))
        let lasting = Set([shape.id] + shape.fields + route.fields + shape.ignored)
        let kept = JSON.object(old.item.members?.filter { lasting.contains($0.key) } ?? [])
        return reply(
            with: try store.table.put(kept.over(route.action == .replace ? new.over(kept) : new), isNew: false))
    }

    private func create(for request: StubRequest) throws -> Reply {
        let parent = route.fields.map { field in
            let text = request.pathParameters[field] ?? ""
            let isNumber = store.table.specimens[field]?.string == nil && Int(text).map({ String($0) }) == text
            return JSON.Member(field, isNumber ? .number(text) : .string(text))
        }
        let item = try store.completed(JSON.object(parent).over(body(of: request)), for: request)
        let id = item[shape.id]?.scalarText ?? ""
        guard store.table[id] == nil else { return refusal(409, "the id \(quoted(id)) is taken") }
        var reply = self.reply(with: try store.table.put(item))
        if reply.headers.value("Location") == nil {
            reply.headers.append(Header("Location", path(of: id, for: request)))
        }
        return reply
    }

    /// Where the item with `id` can be read.
    private func path(of id: String, for request: StubRequest) -> String {
        let read = shape.routes.first { $0.action == .read }
        var path = NormalURL.split(url: read?.pattern?.url ?? "*").rest.cut(at: "?").before
        for (name, value) in request.pathParameters.merging([read?.idName ?? "": id], uniquingKeysWith: { $1 }) {
            path = path.replacingOccurrences(of: "{\(name)}", with: percentEncoded(value))
        }
        return path.isEmpty || path.hasWildcardCharacter
            ? (NormalURL(request.url)?.path ?? "") + "/" + percentEncoded(id) : path
    }

    private func body(of request: StubRequest) throws -> JSON {
        let parsed = ParsedRequest(request)
        if let form = route.form, parsed.json == nil,
            request.body.isEmpty || !MediaType.isJSON(request.header("Content-Type"))
        {
            return .object(
                form.compactMap { name, field in
                    let usual = JSON.object(shape.defaults)[field]
                    let values = parsed.form.filter { $0.name == name }.map { found in
                        let isText = (usual?.elements?.first ?? usual ?? .string("")).string != nil
                        return (isText ? nil : JSON(parsing: Data(found.value.utf8))) ?? .string(found.value)
                    }
                    return values.last.map { JSON.Member(field, usual?.elements == nil ? $0 : .array(values)) }
                })
        }
        guard let body = parsed.json, let members = body.members else {
            throw SeedbedError.invalid(parsed.bodyProblem ?? "the body is no JSON object")
        }
        // A bare item may have a field with the envelope's name, and then has others too.
        let mayBeWrapped = route.body != nil || members.allSatisfy { shape.item[$0.key] != nil }
        return (mayBeWrapped ? body.unwrapped(from: route.body ?? shape.item) ?? body : body).removing(shape.ignored)
    }

    /// An item that lacks a hidden field of the URL is under every value of it.
    private func belongs(_ item: JSON, to request: StubRequest) -> Bool {
        route.fields.allSatisfy { field in
            item[field].map { ItemTable.equals($0, request.pathParameters[field] ?? "") }
                ?? shape.hidden.contains(field)
        }
    }

    // MARK: Lists

    private func page(for request: StubRequest) throws -> Reply {
        let query = FormField.parse(request.url.cut(at: "#").before.cut(at: "?").after ?? "")
        func value(_ name: String?) -> String? { query.first { $0.name == name && !$0.value.isEmpty }?.value }
        func number(_ name: String?, from least: Int) throws -> Int? {
            guard let text = query.first(where: { $0.name == name })?.value else { return nil }
            if let number = Int32(text), number >= least { return Int(number) }
            throw SeedbedError.invalid(
                "\(name ?? "") is \(quoted(text)), and must be a whole number from \(least) to \(Int32.max)")
        }
        let list = list(for: request, query: query, order: value(shape.sort).map(ItemOrder.init) ?? shape.order)
        let (kind, name) = (shape.paging.kind, shape.paging.name)
        let size = try number(shape.paging.size, from: 1) ?? shape.paging.defaultSize
        let offset =
            switch kind {
            case "page": try ((number(name, from: 1) ?? 1) - 1) * size
            case "offset": try number(name, from: 0) ?? 0
            default: try value(name).map { try list.offset(of: position(after: $0, in: list.order)) } ?? 0
            }
        let entries = list.entries(from: offset, limit: size)
        let end = offset + entries.count
        func next() -> JSON {
            kind == "cursor"
                ? cursor(after: entries[entries.count - 1], in: list.order)
                : .integer(kind == "page" ? offset / size + 2 : end)
        }
        return reply(200, route.answer ?? shape.list) { slot in
            switch slot {
            case "items": .array(entries.map(shown))
            case "total": .integer(list.count)
            case "hasMore": .bool(end < list.count)
            case "page": .integer(offset / size + 1)
            case "offset": .integer(offset)
            case "size": .integer(size == .max ? list.count : size)
            case _ where end >= list.count || kind == nil: .null
            case "next": next()
            default:
                .string(
                    request.url.cut(at: "?").before + "?"
                        + (query.filter { $0.name != name } + [
                            FormField(name: name ?? "", value: next().scalarText ?? "")
                        ]).map { percentEncoded($0.name) + "=" + percentEncoded($0.value) }.joined(separator: "&"))
            }
        }
    }

    private func list(for request: StubRequest, query: [FormField], order: ItemOrder) -> ItemList {
        let filters = shape.filters.map { filter in (filter.field, query.filter { $0.name == filter.name }.map(\.value))
        }
        .filter { !$1.isEmpty }
        if filters.isEmpty, order.text == shape.order.text, route.fields == shape.fields,
            let list = store.table.list(under: request.pathParameters)
        {
            return list
        }
        let kept = store.table.entries.values.filter { entry in
            belongs(entry.item, to: request)
                && filters.allSatisfy { field, wanted in
                    let value = entry.item[path: field] ?? store.linked(entry.item)[path: field]
                    return wanted.contains { ItemTable.equals(value, $0) }
                }
        }
        return ItemList(kept.map { store.table.row($0, in: order) }, order: order)
    }

    /// A cursor is a position in an order, and so holds after its item has gone. It is safe in a URL as it is.
    private func cursor(after entry: ItemTable.Entry, in order: ItemOrder) -> JSON {
        let text = JSON.array([.string(order.text), .integer(entry.serial)] + order.values(of: entry.item))
            .compactText()
        return .string(
            String(
                Data(text.utf8).base64EncodedString().compactMap {
                    $0 == "=" ? nil : $0 == "+" ? "-" : $0 == "/" ? "_" : $0
                }))
    }

    private func position(after cursor: String, in order: ItemOrder) throws -> ItemOrder.Position {
        guard let parts = base64Decoded(cursor).flatMap({ JSON(parsing: $0) })?.elements,
            parts.count == order.keys.count + 2,
            parts[0].string == order.text, let serial = Int(parts[1].scalarText ?? ""), serial < .max
        else { throw SeedbedError.invalid("\(quoted(cursor)) is no cursor that this list gave in this order") }
        return ItemOrder.position(Array(parts[2...]), serial: serial + 1)
    }

    // MARK: Answers

    /// A number is written as it is spelled, so one carries an item's finished text.
    private func shown(_ entry: ItemTable.Entry) -> JSON {
        shape.links.isEmpty && route.hidden.isEmpty
            ? .number(entry.text) : store.linked(entry.item).removing(shape.hidden + route.hidden)
    }

    func reply(with entry: ItemTable.Entry) -> Reply {
        let status = route.action == .create ? 201 : route.action == .delete ? 204 : 200
        return reply(status, route.answer ?? (route.action == .delete ? .null : shape.item)) { slot in
            slot.cut(at: ".").after.map { entry.item[path: $0] ?? .null } ?? shown(entry)
        }
    }

    private func reply(_ status: Int, _ envelope: JSON, _ value: (String) -> JSON) -> Reply {
        let headers = route.headers.compactMap { header in
            header.value.filled(value).scalarText.map { Header(header.key, Escaping.header.text(of: .string($0))) }
        }
        var reply = Reply(status: route.status ?? status, headers: headers)
        var body: [UInt8] = []
        envelope.filled(value).write(to: &body)
        if envelope != .null { reply.setBody(Data(body), mediaType: MediaType.json) }
        return reply
    }

    func absence(of id: String) -> Reply { refusal(404, "there is no item with the id \(quoted(id))") }

    private func refusal(_ status: Int, _ message: String) -> Reply {
        let errors = route.errors?.over(shape.errors ?? .null) ?? shape.errors
        let envelope = errors?[String(status)] ?? .fields(["error": .string("{{message}}")])
        guard envelope != .bool(false) else { return Reply(status: status) }
        let body = Data(envelope.filled { _ in .string(message) }.compactText().utf8)
        let type = errors?["type"]?.string.map { [Header("Content-Type", $0)] }
        return Reply(status: status, headers: type ?? [], body: body, mediaType: MediaType.json)
    }
}

extension ItemStore {
    /// What reading the item with `id` answers. Call it under the lock.
    package func response(for id: String) -> StubResponse {
        let responder = CollectionResponder(
            store: self, route: shape.routes.first { $0.action == .read } ?? .init(action: .read))
        return StubResponse(table[id].map(responder.reply(with:)) ?? responder.absence(of: id))
    }
}
#endif
