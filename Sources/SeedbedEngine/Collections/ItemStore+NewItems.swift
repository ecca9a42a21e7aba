#if HAS_ENGINE
// Makes what is written fit the items that are there.
extension ItemStore {
    /// `body` over the defaults, with an id. Without a request, defaults that need one are left out.
    package func completed(_ body: JSON, for request: StubRequest?) throws -> JSON {
        var blank = StubRequest(method: "POST", url: "/")
        if request == nil, let engine {
            blank.fixedNow = engine.routes.withLock { $0.fixedNow }
        }
        let values = TemplateValues(request ?? blank)
        var item = body.over(.object([]))
        if item[shape.id] == .null || item[shape.id] == .string("") { item = item.setting(shape.id, to: nil) }
        for member in shape.defaults where item[member.key]?.members != nil || item[member.key] == nil {
            if member.key == shape.id && table.ids.specimen == member.value { continue }
            let filled = Result {
                try member.value.template().flatMap { JSON(parsing: try $0.filled(with: values)) } ?? member.value
            }
            guard let value = request == nil ? try? filled.get() : try filled.get() else { continue }
            item = JSON.object([JSON.Member(member.key, item[member.key]?.over(value) ?? value)]).over(item)
        }
        if let id = item[shape.id], id != .null { return item.setting(shape.id, to: id.asID(like: table.ids.specimen)) }
        func withID(from series: IDSeries) throws -> JSON {
            let id = try series.next { table[$0] != nil }
            return item.setting(shape.id, to: nil).over(.object([JSON.Member(shape.id, id)]))
        }
        guard table.ids.specimen == nil else { return try withID(from: table.ids) }
        // With no id to go by, the first is of the kind that the collection's model can decode.
        let choices = try [nil, .string("1"), .string("{{uuid}}")].map { try withID(from: IDSeries(specimen: $0)) }
        return choices.first { (try? checkType(of: $0)) != nil } ?? choices[0]
    }

    /// The fields with ids in place of the whole items that they link to, unless the other items hold whole ones too.
    ///
    /// A link that has a field for its id goes by that field, if both are given.
    package func referringByID(_ fields: JSON) -> JSON {
        links.reduce(fields) { fields, link in
            guard let held = fields[link.field] else { return fields }
            if link.by != link.field && fields[link.by] != nil { return fields.setting(link.field, to: nil) }
            guard link.holdsItems(held) else { return fields }
            let usual = table.specimens[link.by] ?? table.specimens[link.field]
            guard usual?.flattenedValues.first?.members == nil else { return fields }
            return fields.setting(link.by, to: link.ids(in: held)).removing(link.by == link.field ? [] : [link.field])
        }
    }

    /// Where an update has put in another linked item and left the field for its id alone, that field follows.
    func followingLinkedItems(in new: JSON, from old: JSON) -> JSON {
        links.reduce(new) { new, link in
            guard link.by != link.field, new[link.by] != nil, new[link.by] == old[link.by],
                let ids = new[link.field].flatMap(link.ids), ids != old[link.field].flatMap(link.ids)
            else { return new }
            return new.setting(link.by, to: ids)
        }
    }

    /// A value of the kind that a field has: as in the other items, or else as the ids of the collection that it names.
    func specimen(of field: String) -> JSON? {
        if field == shape.id { return table.ids.specimen ?? .integer(1) }
        let own = table.specimens[field]
        if own?.flattenedValues.first?.scalarText != nil { return own }
        guard let other = links.first(where: { $0.by == field })?.target ?? parent(namedBy: field) else { return own }
        let id = other.table.ids.specimen ?? .integer(1)
        return own?.elements == nil ? id : .array([id])
    }

    /// The collection whose URL stands before `{field}` in a route.
    private func parent(namedBy field: String) -> ItemStore? {
        func segments(_ url: String) -> [String] { NormalURL.split(url: url).rest.pieces("/").filter { !$0.isEmpty } }
        func unnamed(_ segments: [String]) -> [String] { segments.map { $0.hasPrefix("{") ? "{}" : $0 } }
        let paths = ([shape.url] + shape.routes.compactMap(\.pattern?.url)).map(segments)
        let starts = paths.compactMap { path in path.firstIndex(of: "{\(field)}").map { unnamed(Array(path[..<$0])) } }
        return starts.isEmpty ? nil : engine?.allStores.first { starts.contains(unnamed(segments($0.shape.url))) }
    }
}
#endif
