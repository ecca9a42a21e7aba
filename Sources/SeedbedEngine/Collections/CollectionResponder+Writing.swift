#if HAS_ENGINE
// Creating and changing an item.
extension CollectionResponder {
    func create(for request: StubRequest) throws -> Answer {
        var fields = try fields(in: request)
        for field in route.fields {
            let specimen = store.specimen(of: field)
            let id = JSON.string(request.pathParameters[field] ?? "")
                .asID(like: specimen?.flattenedValues.first ?? .integer(1))
            fields = fields.setting(field, to: specimen?.elements == nil ? id : .array([id]))
        }
        let item = try store.completed(fields, for: request)
        let id = item[shape.id]?.scalarText ?? ""
        guard store.table[id] == nil else { return Answer(reply: refusal(409, "the id \(quoted(id)) is taken")) }
        let entry = try checkedEntry(for: item, isNew: true, from: request)
        var reply = try reply(with: entry)
        if reply.headers.value("Location") == nil {
            reply.headers.append(Header("Location", path(of: id, for: request)))
        }
        return Answer(reply: reply) { store.table.insert(entry) }
    }

    /// The id and the ignored fields stay. A parent stays unless the request names another.
    func update(_ old: ItemTable.Entry, for request: StubRequest) throws -> Answer {
        var fields = try fields(in: request)
        let parents = shape.fields + route.fields
        for field in parents {
            guard let given = fields[field] else { continue }
            let isUnsaid = given == .null && route.fields.contains(field)
            fields = fields.setting(field, to: isUnsaid ? nil : given.asID(like: store.specimen(of: field)))
        }
        let fixed = [shape.id] + shape.ignored
        var new: JSON
        switch route.action {
        case .replace: new = fields.over(old.item.keeping(fixed + parents))
        case .merge: new = fields.over(old.item)
        case _ where shape.jsonServer != nil: new = fields.laid(over: old.item) { given, _ in given }
        default: new = old.item.patched(with: fields)
        }
        // A whole item that was stored beside its id must not keep a link alive that the request ends.
        new = new.removing(shape.links.filter { $0.by != $0.field && fields[$0.by] != nil }.map(\.field))
        let entry = try checkedEntry(for: old.item.keeping(fixed).over(new), isNew: false, from: request)
        return Answer(reply: try reply(with: entry)) { store.table.insert(entry) }
    }

    private func checkedEntry(for item: JSON, isNew: Bool, from request: StubRequest) throws -> ItemTable.Entry {
        let entry = try store.table.entry(for: item, isNew: isNew)
        do {
            try store.checkType(of: item)
        } catch {
            store.report("The \(store) refused \(request): \(error).")
            throw error
        }
        return entry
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

    // MARK: The request's body

    /// The fields that a request gives an item.
    private func fields(in request: StubRequest) throws -> JSON {
        let parsed = ParsedRequest(request)
        let type = request.header("Content-Type")
        if parsed.json == nil, request.body.isEmpty || !MediaType.isJSON(type) {
            let form = Dictionary(grouping: parsed.form, by: \.name)
            if let names = route.form { return try fields(in: form, named: names) }
            if shape.jsonServer != nil, request.body.isEmpty || MediaType.essence(type) == MediaType.form {
                return try fields(in: form, named: form.keys.sorted().map { ($0, $0) })
            }
        }
        guard let body = parsed.json, body.members != nil else {
            throw SeedbedError.invalid(parsed.bodyProblem ?? "the body is no JSON object")
        }
        // A whole item must not set the ignored field of its id either.
        return store.referringByID(item(in: body).removing(shape.ignored)).removing(shape.ignored)
    }

    /// The item in the body's envelope, or the body itself if it is a bare item.
    private func item(in body: JSON) -> JSON {
        guard let inner = body.unwrapped(from: route.body ?? shape.item) else { return body }
        let keys = body.members?.map(\.key) ?? []
        let (envelope, beside) = (keys.filter { shape.item[$0] != nil }, keys.filter { shape.item[$0] == nil })
        guard route.body == nil, !beside.isEmpty else { return inner }
        // A bare item may have a field with the envelope's name. The fields of the other items tell.
        let known = store.table.specimens
        let isField = envelope.contains { key in known[key]?.members != nil || shape.links.contains { $0.field == key }
        }
        let fitsOnlyBare =
            beside.contains { $0 != shape.id && known[$0] != nil }
            && inner.members?.contains { known[$0.key] != nil } != true
        return isField || fitsOnlyBare ? body : inner
    }

    private func fields(in form: [String: [FormField]], named names: [(name: String, field: String)]) throws -> JSON {
        let defaults = JSON.object(shape.defaults)
        return .object(
            try names.compactMap { name, field in
                guard let given = form[name] else { return nil }
                let usual = store.specimen(of: field) ?? defaults[field] ?? .string("")
                let values = try given.compactMap {
                    try value(of: $0, for: field, like: usual.elements?.first ?? usual)
                }
                if usual.elements != nil { return JSON.Member(field, .array(values)) }
                // An empty value leaves a new item its default, and clears the field of an old one.
                return (values.last ?? (route.action == .create ? nil : JSON.null)).map { JSON.Member(field, $0) }
            })
    }

    /// A form's value as the kind that its field has. It is `nil` if that is not text, and the value is empty.
    private func value(of given: FormField, for field: String, like usual: JSON) throws -> JSON? {
        if usual.string != nil { return .string(given.value) }
        if given.value.isEmpty { return nil }
        if field == shape.id { return .string(given.value) }
        guard usual.scalarText != nil else { return JSON(parsing: Data(given.value.utf8)) ?? .string(given.value) }
        guard let value = JSON(given.value, like: usual) else {
            throw SeedbedError.invalid("\(quoted(given.name)) must be a \(usual.typeName), as in the other items")
        }
        return value
    }
}
#endif
