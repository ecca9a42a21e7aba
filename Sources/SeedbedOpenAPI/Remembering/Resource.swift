import SeedbedEngine

/// The operations of a spec that create, read and change one kind of item.
struct Resource {
    /// An item's schema, and the keys that lead to it, or to the list of them, in a body.
    struct Place {
        let path: [String]
        let schema: Schema
    }

    struct Operation {
        let endpoint: Endpoint
        /// The `does` of its route.
        let action: String
        /// `nil` if its answer holds no item.
        let place: Place?

        var isForOneItem: Bool { action != "list" && action != "create" }
    }

    let noun: String
    let item: Schema
    /// `nil` if no field of the item is its id.
    let id: String?
    let idParameter: Parameter?
    var operations: [Operation] = []

    /// Every kind of item that can be created, and read or listed.
    static func all(in endpoints: [Endpoint]) -> [Resource] {
        let usable = endpoints.filter { $0.path.query.isEmpty && $0.usualResponse?.status ?? 500 < 300 }
        let byPath = Dictionary(grouping: usable, by: \.path.steps)
        var seen: Set<[String]> = []
        let paths = usable.map(\.path.steps).filter { seen.insert($0).inserted }
        func endpoint(_ method: String, _ path: [String]) -> Endpoint? { byPath[path]?.first { $0.method == method } }
        // A list with no path for its items may belong to items elsewhere, as /users/{id}/posts does to /posts/{id}.
        var loose = paths.filter { $0.last != "{}" && byPath[$0 + ["{}"]] == nil }
        var found: [Resource] = []
        let stems = paths.filter { $0.last == "{}" && $0.dropLast().last != "{}" }.map { Array($0.dropLast()) }
        for stem in stems.sorted(by: { $0.count < $1.count }) + loose {
            let own = byPath[stem + ["{}"]] ?? []
            guard !own.isEmpty || loose.contains(stem),
                var resource = Resource(noun: stem.last ?? "item", own: own, list: endpoint("GET", stem))
            else { continue }
            resource.add(list: endpoint("GET", stem), create: endpoint("POST", stem), isOwn: !own.isEmpty)
            let others = own.isEmpty ? [] : loose.filter { $0.last?.singular == resource.noun && $0 != stem }
            let taken = others.filter {
                resource.add(list: endpoint("GET", $0), create: endpoint("POST", $0), isOwn: false)
            }
            guard resource.isWhole else { continue }
            loose.removeAll(where: taken.contains)
            found.append(resource)
        }
        return found
    }

    var isWhole: Bool {
        operations.contains { $0.action == "create" }
            && operations.contains { $0.action == "read" || $0.action == "list" }
    }

    /// - Parameter own: The operations at the path of one item.
    private init?(noun plural: String, own: [Endpoint], list: Endpoint?) {
        let noun = plural.singular
        let read = own.first { $0.method == "GET" }
        let name = own.first?.path.segments.last { !$0.isLiteral }?.names.first ?? "id"
        let place = read?.answerSchema.flatMap { Self.item(in: $0, noun: noun, idName: name) }
        guard let item = (place ?? list?.answerSchema.flatMap { Self.lists(in: $0).first })?.schema else { return nil }
        self.noun = noun
        self.item = item
        id = Self.id(of: item, noun: noun, parameter: name)
        idParameter = own.first?.parameters.first { $0.location == .path && $0.name == name }
        guard id != nil || !own.isEmpty else { return nil }
        let actions = ["GET": "read", "PUT": "merge", "PATCH": "merge", "POST": "merge", "DELETE": "delete"]
        for endpoint in own {
            guard let action = actions[endpoint.method], action != "read" || place != nil else { continue }
            guard action != "merge" || endpoint.takesFields else { continue }
            let found = action == "read" ? place : endpoint.answerSchema.flatMap { self.place(in: $0) }
            operations.append(Operation(endpoint: endpoint, action: action, place: found))
        }
    }

    /// Takes the operations of a list's path if they are about these items, and tells whether it took any.
    @discardableResult
    private mutating func add(list: Endpoint?, create: Endpoint?, isOwn: Bool) -> Bool {
        let count = operations.count
        let lists = list?.answerSchema.map { Self.lists(in: $0) } ?? []
        if let list, let place = lists.max(by: { overlap($0.schema) < overlap($1.schema) }), isAlike(place.schema) {
            operations.append(Operation(endpoint: list, action: "list", place: place))
        }
        if let create, create.takesFields {
            let place = create.answerSchema.flatMap { self.place(in: $0) }
            if isOwn || place != nil || create.body?.content.json?.schema.map({ isAlike(body(in: $0).schema) }) == true
            {
                operations.append(Operation(endpoint: create, action: "create", place: place))
            }
        }
        return operations.count > count
    }

    // MARK: Finding the item in a body

    private static let wrappers: Set = ["data", "result", "item", "response", "payload", "value", "record", "resource"]
    private static let asides: Set = [
        "meta", "metadata", "links", "pagination", "paging", "error", "errors", "jsonapi",
    ]

    /// The body itself, unless it has no id and little else than one object.
    private static func item(in schema: Schema, noun: String, idName: String, path: [String] = []) -> Place? {
        let fields = schema.fields
        guard !fields.isEmpty else { return nil }
        let objects = fields.filter { !asides.contains($0.name.squashed) && !$0.schema.fields.isEmpty }
        let named = objects.first { wrappers.contains($0.name.squashed) || $0.name.singular == noun }
        let id = id(of: schema, noun: noun, parameter: idName)
        guard path.count < 3, id == nil || id == "code" && named != nil,
            let inner = named ?? (objects.count == 1 && fields.count <= 4 ? objects[0] : nil)
        else { return Place(path: path, schema: schema) }
        return item(in: inner.schema, noun: noun, idName: idName, path: path + [inner.name])
    }

    /// Each list of objects in a body, the outermost first.
    private static func lists(in schema: Schema, path: [String] = []) -> [Place] {
        if let element = schema.element { return element.fields.isEmpty ? [] : [Place(path: path, schema: element)] }
        guard path.count < 3 else { return [] }
        return schema.fields.filter { !asides.contains($0.name.squashed) }
            .flatMap { lists(in: $0.schema, path: path + [$0.name]) }.sorted { $0.path.count < $1.path.count }
    }

    private static func id(of item: Schema, noun: String, parameter: String) -> String? {
        let names = item.fields.filter { !$0.schema.isNested && $0.schema.possibleTypes != .boolean }.map(\.name)
        let wanted = parameter.squashed
        let endings = names.filter { $0.squashed.count > 1 && wanted.hasSuffix($0.squashed) }
        let usual = ["id", "uuid", noun + "id", noun + "uuid", "sid", "gid", "uid", "guid", "slug", "key"]
        if let longest = endings.max(by: { $0.squashed.count < $1.squashed.count }) { return longest }
        for name in usual + [noun + wanted, "name", "code", "number", "ip"] {
            if let found = names.first(where: { $0.squashed == name }) { return found }
        }
        return names.first {
            $0.squashed.hasSuffix("id") && wanted.hasSuffix("id") && noun.hasSuffix($0.squashed.dropLast(2))
        }
    }

    private func overlap(_ schema: Schema) -> Int { schema.fieldNames.intersection(item.fieldNames).count }

    /// Whether most of one schema's fields are the other's too.
    private func isAlike(_ schema: Schema) -> Bool {
        overlap(schema) * 2 > min(schema.fields.count, item.fields.count)
    }

    private func place(in answer: Schema) -> Place? {
        let place = body(in: answer)
        return isAlike(place.schema) ? place : nil
    }

    /// The object in a body that has most of the item's fields.
    func body(in schema: Schema, path: [String] = []) -> Place {
        let inner = schema.fields.filter { path.count < 3 && item.field($0.name) == nil && !$0.schema.fields.isEmpty }
            .map { body(in: $0.schema, path: path + [$0.name]) }
        return inner.reduce(Place(path: path, schema: schema)) { overlap($1.schema) > overlap($0.schema) ? $1 : $0 }
    }
}

extension PathTemplate {
    /// The path with `{}` for each parameter, and without a last slash or `.json`. An item's path is then its list's
    /// and one `{}`.
    fileprivate var steps: [String] {
        segments.map { $0.literals.joined(separator: "{}") }.filter { !$0.isEmpty }
            .map { $0.hasSuffix(".json") ? String($0.dropLast(5)) : $0 }
    }
}

extension Endpoint {
    var formSchema: Schema? { body?.content.first { $0.type.hasBytes("form") }?.schema }

    /// Whether its request has no body, or a form, or a JSON object.
    fileprivate var takesFields: Bool {
        guard let content = body?.content, !content.isEmpty else { return true }
        return content.json.map { $0.schema?.possibleTypes.contains(.object) ?? true } ?? (formSchema != nil)
    }
}
