import SeedbedEngine

extension CollectionMaker {
    /// The keys of an operation's route, or `nil` if `items` cannot be made to suit its answer.
    func route(for operation: Resource.Operation, items: [JSON]) throws -> JSON? {
        let endpoint = operation.endpoint
        let usual = try responses.response(of: endpoint, Pick()).reply
        var answer = JSON(parsing: usual.body)?.withoutPlaceholders ?? .null
        var hidden: [String] = []
        if let place = operation.place, let schema = endpoint.answerSchema {
            if !items.allSatisfy(place.schema.accepts) {
                let members = items.flatMap { $0.members ?? [] }
                hidden = Set(members.filter { place.schema.field($0.key)?.accepts($0.value) != true }.map(\.key))
                    .sorted()
                guard !hidden.contains(id) || operation.action != "list",
                    items.allSatisfy({ place.schema.accepts($0.removing(hidden)) })
                else { return nil }
            }
            // An example may break its schema, and what is made does not.
            if !place.path.isEmpty && !schema.accepts(answer) { answer = try make([schema]).withoutPlaceholders }
            answer = JSON(.string(operation.action == "list" ? "{{items}}" : "{{item}}"), at: place.path).over(answer)
            if operation.action == "list" {
                answer = ListQuery(operation, item: resource.item).envelope(answer, schema: schema)
            }
        } else if let schema = endpoint.answerSchema {
            if !schema.accepts(answer) { answer = try make([schema]).withoutPlaceholders }
            answer = withID(answer, schema: schema, id: items[0][id])
        } else if !usual.body.isEmpty && answer == .null {
            return nil
        }

        let isWrite = operation.action == "create" || operation.action == "merge"
        var refusals = operation.isForOneItem ? [404] : [400]
        if isWrite { refusals.append(operation.isForOneItem ? 400 : 409) }
        let path = endpoint.body?.content.json?.schema.map { resource.body(in: $0).path }
        return .fields([
            "status": .integer(usual.status), "json": answer,
            "headers": headers(of: usual, isList: operation.action == "list"),
            "hidden": hidden.isEmpty ? nil : .array(hidden.map(JSON.string)),
            "body": isWrite ? path.map { JSON(.string("{{item}}"), at: $0) } : nil,
            "form": isWrite ? form(of: endpoint) : nil,
            "errors": errors(of: endpoint, statuses: refusals),
        ])
    }

    /// An answer without the item may still tell its id.
    private func withID(_ answer: JSON, schema: Schema, id value: JSON?) -> JSON {
        guard let members = answer.members, let value else { return answer }
        let names = [id.squashed, "id", resource.noun + id.squashed]
        return .object(
            members.map { member in
                guard let field = schema.field(member.key) else { return member }
                let isID = names.contains(member.key.squashed) && field.accepts(value)
                return JSON.Member(
                    member.key, isID ? .string("{{item.\(id)}}") : withID(member.value, schema: field, id: value))
            })
    }

    private func headers(of reply: Reply, isList: Bool) -> JSON? {
        let stated = reply.headers.filter { !$0.isNamed("Content-Type") && !$0.isNamed("Location") }.map { header in
            let isTotal = isList && ["xtotalcount", "xtotal", "totalcount"].contains(header.name.squashed)
            return JSON.Member(
                header.name, isTotal ? .string("{{total}}") : JSON.string(header.value).withoutPlaceholders)
        }
        let all = stated + (Self.specialType(of: reply).map { [JSON.Member("Content-Type", $0)] } ?? [])
        return all.isEmpty ? nil : .object(all)
    }

    private static func specialType(of reply: Reply) -> JSON? {
        reply.contentType.flatMap {
            MediaType.essence($0) == MediaType.json || !MediaType.isJSON($0) ? nil : .string($0)
        }
    }

    private func errors(of endpoint: Endpoint, statuses: [Int]) -> JSON? {
        var errors = JSON.object([])
        for status in statuses {
            guard let reply = try? responses.response(of: endpoint, Pick(status: status)).reply else { continue }
            let body = MediaType.isJSON(reply.contentType) ? JSON(parsing: reply.body)?.withoutPlaceholders : nil
            errors = JSON.fields(["type": Self.specialType(of: reply)]).over(
                JSON(body ?? .bool(false), at: [String(status)])
            ).over(errors)
        }
        return errors == .object([]) ? nil : errors
    }

    // MARK: Requests

    /// The item's field for each name of a form. It is empty for a request that needs no body.
    private func form(of endpoint: Endpoint) -> JSON? {
        guard let schema = endpoint.formSchema else { return endpoint.body?.isRequired == true ? nil : .object([]) }
        let fields = resource.item.fields
        return .object(
            schema.fields.compactMap { sent in
                let own = fields.first { $0.name.squashed == sent.name.squashed }
                guard let own, sent.schema.statedFormat != "binary", fits(sent, into: [own.schema]) else { return nil }
                return JSON.Member(sent.name, .string(own.name))
            })
    }

    /// The item's fields that no request has, so that only the server sets them.
    var serversOwnFields: [String] {
        let bodies = resource.operations.compactMap { $0.endpoint.body?.content.json }
        let sent = bodies.map { media in media.schema.map { resource.body(in: $0).schema.fields } ?? [] }
        guard !sent.isEmpty, !sent.contains(where: \.isEmpty) else { return [] }
        let writable = sent.joined().filter { field in !field.schema.flattened.contains(where: \.isReadOnly) }
        return Array(resource.item.fieldNames.subtracting(writable.map { $0.name } + [id]))
    }

    /// The fields of a request that an answer could not show as they come, such as a region's name where the answer has
    /// a whole region.
    func ignoredFields(of operation: Resource.Operation, item: JSON) -> [String] {
        guard let schema = operation.endpoint.body?.content.json?.schema else { return [] }
        let sent = resource.body(in: schema).schema
        let schemas = itemSchemas.filter { $0.accepts(item.removing(resource.item.field(id) == nil ? [id] : [])) }
        var ignored = ignoredFields(
            of: sent, shownBy: schemas.isEmpty ? [resource.item] : schemas, over: item, depth: 0)
        // Fields that each suit may still clash with the rest, as across the branches of a oneOf.
        guard let sample = try? make([sent], direction: .request).removing(ignored) else { return ignored }
        var whole = item
        if schemas.allSatisfy({ $0.accepts(sample.over(whole)) }) { return ignored }
        for member in sample.members ?? [] {
            let next = JSON.object([member]).over(whole)
            if schemas.allSatisfy({ $0.accepts(next) }) { whole = next } else { ignored.append(member.key) }
        }
        return ignored
    }

    private func ignoredFields(of sent: Schema, shownBy schemas: [Schema], over usual: JSON, depth: Int) -> [String] {
        sent.fields.flatMap { field -> [String] in
            let shown = schemas.compactMap { $0.field(field.name) ?? $0.inner(\.parts.additionalProperties) }
            if ([field.schema] + shown).flatMap(\.flattened).contains(where: \.isWriteOnly) { return [field.name] }
            guard let inner = usual[field.name], inner.members != nil, depth < 4, !field.schema.fields.isEmpty,
                field.schema.possibleTypes.subtracting(.null) == .object
            else { return fits(field, into: shown) ? [] : [field.name] }
            return ignoredFields(of: field.schema, shownBy: shown, over: inner, depth: depth + 1).map {
                field.name + "." + $0
            }
        }
    }

    /// Whether the types, the listed values and a sample of what is sent all suit the answers.
    private func fits(_ sent: Schema.Field, into schemas: [Schema]) -> Bool {
        guard !schemas.isEmpty else { return true }
        let types = sent.schema.possibleTypes
        let listed = sent.schema.flattened.lazy.compactMap(\.choices.first).first?.filter { $0 != .null }.prefix(50)
        let samples =
            listed.map { Array($0) }
            ?? [try? make([sent.schema], name: sent.name, direction: .request)].compactMap { $0 }
        return schemas.allSatisfy { schema in
            (types == .all || schema.possibleTypes.isSuperset(of: types.subtracting(.null)))
                && samples.allSatisfy(schema.accepts)
        }
    }
}
