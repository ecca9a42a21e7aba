import SeedbedEngine

/// Writes a resource as a collection of a stub file. Each part is tried against the spec before it is kept.
struct CollectionMaker {
    let spec: Spec
    let responses: ResponseMaker
    var resource: Resource
    /// The field for the parameter after each step of a path. Routes spell one parent's parameter differently.
    private var parents: [String: String] = [:]
    private var hidden: [String] = []

    init(_ resource: Resource, in spec: Spec, responses: ResponseMaker) {
        self.resource = resource
        self.spec = spec
        self.responses = responses
    }

    var id: String { resource.id ?? "_id" }

    /// The collection, or `nil` if too few of the operations fit. Those that do not are taken out of `resource`.
    mutating func collection() throws -> JSON? {
        guard let ids = ids() else { return nil }
        var items = try ids.enumerated().map { JSON.object([JSON.Member(id, $1)]).over(try item(variant: $0)) }
        var defaults = fresh(items[0].removing([id]).withoutPlaceholders, schema: resource.item)
        if resource.id == nil { hidden.append(id) }
        nameParents(defaults: &defaults, items: &items)

        var routes: [JSON] = []
        var fitting: [Resource.Operation] = []
        for operation in resource.operations {
            guard let route = try? route(for: operation, items: items.map { $0.removing(hidden) }) else { continue }
            fitting.append(operation)
            routes += operation.endpoint.servers.map { server in
                let request = "\(operation.endpoint.method) \(url(of: operation, on: server))"
                return route.over(.fields(["does": .string(operation.action), "request": .string(request)]))
            }
        }
        resource.operations = fitting
        guard resource.isWhole, let main = fitting.first(where: { !$0.isForOneItem }),
            let server = main.endpoint.servers.first
        else { return nil }

        let query = fitting.first { $0.action == "list" }.map { ListQuery($0, item: resource.item) }
        let ignored = Set(fitting.flatMap { ignoredFields(of: $0, item: items[0]) } + serversOwnFields).subtracting(
            parents.values
        )
        .sorted()
        func names(_ list: [String]) -> JSON? { list.isEmpty ? nil : .array(list.map(JSON.string)) }
        return .fields([
            "url": .string(url(of: main, on: server)), "id": .string(id), "fallback": .bool(true),
            "extraQuery": .string("allow"),
            "filters": query?.filters, "sort": query?.sort.map(JSON.string), "paging": query?.paging,
            "order": query?.isNewestFirst == true ? .string("-" + id) : nil,
            "hidden": names(hidden), "ignored": names(ignored), "only": .array([]), "routes": .array(routes),
            "defaults": defaults, "items": .array(items),
        ])
    }

    // MARK: Items

    func make(_ schemas: [Schema], name: String = "", variant: Int = 0, direction: Validator.Direction = .response)
        throws -> JSON
    {
        guard let first = schemas.first else { return .null }
        return try ValueMaker(origin: first.node, honoursNullable: spec.isVersion30, direction: direction)
            .value(ValueMaker.Slot(schemas: schemas, name: name, variant: variant))
    }

    /// Each different schema that an answer has for an item.
    var itemSchemas: [Schema] {
        var seen: Set<ObjectIdentifier> = []
        return ([resource.item] + resource.operations.compactMap(\.place?.schema))
            .filter { seen.insert(ObjectIdentifier($0.parts.reference ?? $0)).inserted }
    }

    /// An item that suits every answer, or failing that, has what each requires.
    private func item(variant: Int) throws -> JSON {
        if let item = try? make(itemSchemas, variant: variant), item.members != nil { return item }
        let own = try make([resource.item], variant: variant)
        return itemSchemas.dropFirst().reduce(own) { $0.over((try? make([$1], variant: variant)) ?? .null) }
    }

    /// Three ids that a collection can count on from, and that suit both the field and the path.
    private func ids() -> [JSON]? {
        let field = resource.item.field(id)
        let parameter = resource.idParameter?.schema
        let schemas = [field, parameter].compactMap { $0 }
        let samples = schemas.compactMap { try? make([$0], name: id).string }
        func series(_ text: (Int) -> String) -> [JSON] { (1...4).map { .string(text($0)) } }
        // Where a client picks the id, it is likely to pick a small number or the spec's example.
        let isSent = resource.operations.contains { operation in
            let sent = operation.endpoint.body?.content.json?.schema.flatMap { resource.body(in: $0).schema.field(id) }
            return operation.action == "create" && sent?.flattened.contains(where: \.isReadOnly) == false
        }
        var options = (isSent ? [101...104, 1...4] : [1...4]).map { $0.map(JSON.integer) }.filter { _ in
            (field ?? parameter)?.isInteger ?? true
        }
        if schemas.contains(where: { $0.statedFormat == "uuid" })
            || samples.contains(where: { UUID(uuidString: $0) != nil })
        {
            options.append(series { "00000000-0000-4000-8000-00000000000\($0)" })
        }
        for sample in samples
        where !isSent && sample.last?.isNumber == true && !sample.hasBytes(" ") && !sample.hasBytes("/") {
            options.append(series { sample.dropLast() + String($0) })
        }
        options += [series { "\(resource.noun)-\($0)" }, series { String($0) }]
        options += samples.map { sample in series { sample.dropLast(4) + "000\($0)" } }
        options.append((0..<4).compactMap { try? make(schemas.prefix(1).map { $0 }, name: id, variant: $0) })
        let valid = options.filter { ids in
            Set(ids.compactMap(\.scalarText)).count == 4 && ids.allSatisfy { field?.accepts($0) ?? true }
        }
        let suitsPath = valid.first { ids in
            ids.allSatisfy { id in
                parameter.map { $0.accepts(ParameterReader.scalar(id.scalarText ?? "", schema: $0)) } ?? true
            }
        }
        return (suitsPath ?? valid.first).map { Array($0.prefix(3)) }
    }

    /// An item as it is when it has just been made: dated now, and with its flags off.
    private func fresh(_ value: JSON, schema: Schema, name: String = "") -> JSON {
        if let members = value.members {
            return .object(
                members.map { member in
                    JSON.Member(
                        member.key,
                        schema.field(member.key).map { fresh(member.value, schema: $0, name: member.key) }
                            ?? member.value)
                })
        }
        if let stated = schema.flattened.lazy.compactMap({ $0.node["default"]?.json }).first, schema.accepts(stated) {
            return stated.withoutPlaceholders
        }
        if value == .bool(true), schema.accepts(.bool(false)) { return .bool(false) }
        let isStamp = ["created", "updated", "modified"].contains(where: name.squashed.hasBytes)
        return isStamp && schema.statedFormat == "date-time" && schema.accepts(.string("2024-01-15T09:30:00Z"))
            ? .string("{{now}}") : value
    }

    // MARK: Paths

    /// The segments before an item's id that hold one parameter, each with the step before it.
    private func parentSegments(of operation: Resource.Operation) -> [(index: Int, key: String, name: String)] {
        let segments = operation.endpoint.path.segments
        let indices = segments.indices.filter { segments[$0].names.count == 1 }.dropLast(operation.isForOneItem ? 1 : 0)
        return indices.map { index in
            let start = segments[..<index].lastIndex(where: \.isLiteral) ?? 0
            return (index, segments[start].literals.joined() + String(index - start), segments[index].names[0])
        }
    }

    /// A parent's number is the item's own field if it has one. Any other parent is a hidden field, which the first
    /// items lack, so that they are under every parent.
    private mutating func nameParents(defaults: inout JSON, items: inout [JSON]) {
        let creates = resource.operations.filter { $0.action == "create" }.map { parentSegments(of: $0).map(\.key) }
        for (_, key, name) in resource.operations.flatMap({ parentSegments(of: $0) }) where parents[key] == nil {
            let own = resource.item.fields.first { $0.name.squashed == name.squashed && $0.name != id }
            if let own, own.schema.isInteger, own.schema.accepts(.integer(1)),
                own.name.utf8.allSatisfy(\.isNameCharacter)
            {
                parents[key] = own.name
                items = items.map { JSON(.integer(1), at: [own.name]).over($0) }
                continue
            }
            var field = "_" + String(lossy: name.utf8.filter(\.isNameCharacter))
            while hidden.contains(field) || field == id || resource.item.field(field) != nil { field += "_" }
            parents[key] = field
            hidden.append(field)
            if let own, canShow(parameter: name, in: own.schema), creates.allSatisfy({ $0.contains(key) }) {
                defaults = JSON(.string("{{path.\(field)}}"), at: [own.name]).over(defaults)
            }
        }
    }

    /// Whether each value that a path may have for the parameter suits the field too.
    private func canShow(parameter name: String, in field: Schema) -> Bool {
        let all = field.flattened
        guard field.possibleTypes.subtracting(.null) == .string, all.allSatisfy(\.choices.isEmpty) else { return false }
        guard let pattern = all.compactMap(\.pattern).first else {
            return all.allSatisfy { $0.length.least <= 1 && $0.length.most >= 64 }
        }
        let parameters = resource.operations.flatMap(\.endpoint.parameters).filter {
            $0.location == .path && $0.name == name
        }
        return parameters.allSatisfy { $0.schema?.flattened.compactMap(\.pattern).first?.text == pattern.text }
    }

    private func url(of operation: Resource.Operation, on server: Server) -> String {
        let fields = Dictionary(parentSegments(of: operation).map { ($0.index, parents[$0.key] ?? "") }) { $1 }
        let steps = operation.endpoint.path.segments.enumerated().map { index, segment in
            let wildcard = segment.names.count == 1 ? "{\(fields[index] ?? "id")}" : "*"
            return "/"
                + segment.literals.map { percentEncoded($0, keeping: "-._~!$&'()+,;=:@") }.joined(separator: wildcard)
        }
        // A server's variable is no field of an item.
        let base = server.base.replacingOccurrences(of: #"\{[^}]*\}"#, with: "*", options: .regularExpression)
        return server.origin + base + steps.joined()
    }
}
