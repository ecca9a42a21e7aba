import SeedbedEngine

extension SchemaReader {
    /// A keyword whose value is not of the kind that it takes.
    private struct Malformed: Error {
        let wanted: String
    }

    /// Keywords that say nothing of which values are valid, or that are read elsewhere.
    private static let annotations: Set<String> = [
        "$ref", "$id", "$anchor", "$dynamicAnchor", "$schema", "$comment", "title", "summary", "description", "default",
        "example", "examples", "deprecated", "xml", "externalDocs", "contentEncoding", "contentMediaType",
        "contentSchema",
    ]

    /// Keywords of JSON Schema that judge values, and that the validator lacks.
    private static let unsupported: Set<String> = ["$dynamicRef", "$recursiveRef", "dependencies"]

    /// The types of value that a keyword judges.
    private static func types(judgedBy keyword: String) -> Schema.Types {
        switch keyword {
        case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf": .number
        case "minLength", "maxLength", "pattern": .string
        case "items", "prefixItems", "minItems", "maxItems", "minContains", "maxContains", "uniqueItems": .array
        case "properties", "patternProperties", "required", "minProperties", "maxProperties", "dependencies",
            "dependentRequired", "dependentSchemas", "discriminator":
            .object
        case "$defs", "definitions": []
        default: .all
        }
    }

    func read(_ members: [Node.Member], into schema: Schema, base: Base) {
        let isReference = ignoresSiblings && schema.node["$ref"] != nil
        if documents.isSwagger, schema.node["x-nullable"]?.flag == true { schema.isNullable = true }
        for member in members where !Self.annotations.contains(member.key) && !member.key.hasPrefix("x-") {
            func warn(_ cause: String) {
                documents.warnings.add("\(quoted(member.key)) \(cause)", in: schema.node.source, at: member.offset)
            }
            func giveUp(_ cause: String) {
                warn(cause)
                schema.unread.append(
                    (member.value.flaw("\(quoted(member.key)) \(cause)"), Self.types(judgedBy: member.key)))
            }
            guard !isReference || ["nullable", "readOnly", "writeOnly"].contains(member.key) else {
                warn("is not checked: OpenAPI 3.0 ignores what stands beside $ref")
                continue
            }
            do {
                let isKnown =
                    try readAssertion(member.key, member.value, into: schema)
                    || readParts(member.key, member.value, into: schema, base: base)
                if Self.unsupported.contains(member.key) {
                    giveUp("is not supported")
                } else if !isKnown {
                    warn("is not a keyword that is checked")
                }
            } catch {
                giveUp("cannot be read: it must be \((error as? Malformed)?.wanted ?? "\(error)")")
            }
        }
    }

    private func readAssertion(_ keyword: String, _ value: Node, into schema: Schema) throws -> Bool {
        switch keyword {
        case "type": schema.types = try types(value)
        case "enum": schema.choices.append(try list(value).map(\.json))
        case "const": schema.choices.append([value.json])
        case "format": schema.format = value.text
        case "nullable": schema.isNullable = try flag(value)
        case "readOnly": schema.isReadOnly = try flag(value)
        case "writeOnly": schema.isWriteOnly = try flag(value)
        case "required": schema.required = try names(value)
        case "minimum": schema.minimums.append(try bound(value, schema.node["exclusiveMinimum"]?.flag))
        case "maximum": schema.maximums.append(try bound(value, schema.node["exclusiveMaximum"]?.flag))
        case "exclusiveMinimum": if value.flag == nil { schema.minimums.append(try bound(value, true)) }
        case "exclusiveMaximum": if value.flag == nil { schema.maximums.append(try bound(value, true)) }
        case "multipleOf":
            guard try number(value).value > 0 else { throw Malformed(wanted: "above 0") }
            schema.multipleOf = try number(value)
        case "minLength": schema.length.least = try count(value)
        case "maxLength": schema.length.most = try count(value)
        case "pattern": schema.pattern = try pattern(value.text)
        case "minItems": schema.itemCount.least = try count(value)
        case "maxItems": schema.itemCount.most = try count(value)
        case "minContains": schema.containsCount.least = try count(value)
        case "maxContains": schema.containsCount.most = try count(value)
        case "uniqueItems": schema.hasUniqueItems = try flag(value)
        case "minProperties": schema.propertyCount.least = try count(value)
        case "maxProperties": schema.propertyCount.most = try count(value)
        case "dependentRequired": schema.dependentRequired = try mapping(value).map { ($0.key, try names($0.value)) }
        default: return false
        }
        return true
    }

    private func readParts(_ keyword: String, _ value: Node, into owner: Schema, base: Base) throws -> Bool {
        func part(_ node: Node) -> Schema { schema(node, base: base) }
        switch keyword {
        case "properties":
            for member in try mapping(value) {
                owner.parts.properties[member.key] = part(member.value)
                owner.propertyOrder.append(member.key)
            }
        case "items":
            guard value.elements == nil else { throw Malformed(wanted: "one schema; a list belongs in prefixItems") }
            owner.parts.items = part(value)
        case "allOf": owner.parts.allOf = try list(value).map(part)
        case "anyOf": owner.parts.anyOf = try list(value).map(part)
        case "oneOf": owner.parts.oneOf = try list(value).map(part)
        case "not": owner.parts.not = part(value)
        case "if": owner.parts.condition = part(value)
        case "then": owner.parts.then = part(value)
        case "else": owner.parts.otherwise = part(value)
        case "prefixItems": owner.parts.prefixItems = try list(value).map(part)
        case "contains": owner.parts.contains = part(value)
        case "unevaluatedItems": owner.parts.unevaluatedItems = part(value)
        case "patternProperties":
            owner.parts.patternProperties = try mapping(value).map { (try pattern($0.key), part($0.value)) }
        case "additionalProperties": owner.parts.additionalProperties = part(value)
        case "propertyNames": owner.parts.propertyNames = part(value)
        case "dependentSchemas": owner.parts.dependentSchemas = try mapping(value).map { ($0.key, part($0.value)) }
        case "unevaluatedProperties": owner.parts.unevaluatedProperties = part(value)
        case "$defs", "definitions": for member in try mapping(value) { _ = part(member.value) }
        case "discriminator":
            guard let name = (documents.isSwagger ? value : value["propertyName"])?.text else {
                throw Malformed(wanted: "a mapping with propertyName")
            }
            owner.parts.discriminator = Schema.Discriminator(property: name)
        default: return false
        }
        return true
    }

    private func require<Value>(_ value: Value?, _ wanted: String) throws -> Value {
        guard let value else { throw Malformed(wanted: wanted) }
        return value
    }

    private func flag(_ node: Node) throws -> Bool { try require(node.flag, "true or false") }
    private func list(_ node: Node) throws -> [Node] { try require(node.elements, "a list") }
    private func mapping(_ node: Node) throws -> [Node.Member] { try require(try? node.mapping(""), "a mapping") }
    private func number(_ node: Node) throws -> Number { try require(node.text.flatMap(Number.init), "a number") }

    private func names(_ node: Node) throws -> [String] {
        try require(node.elements, "a list of names").map { try require($0.text, "a list of names") }
    }

    private func bound(_ node: Node, _ isExclusive: Bool?) throws -> Schema.Bound {
        Schema.Bound(limit: try number(node), isExclusive: isExclusive ?? false)
    }

    private func count(_ node: Node) throws -> Int {
        let number = try number(node)
        guard number.isWhole, number.value >= 0 else { throw Malformed(wanted: "a whole number, 0 or more") }
        return number.integer.map { Int(clamping: $0) } ?? .max
    }

    /// In YAML, the type `null` is often left without its quotes.
    private func types(_ node: Node) throws -> Schema.Types {
        try (node.elements ?? [node]).reduce(into: []) { types, element in
            let name = element.scalar == .null ? "null" : element.text?.lowercased() ?? ""
            types.formUnion(
                try require(Schema.Types(name: name), "object, array, string, number, integer, boolean or null"))
        }
    }

    private func pattern(_ text: String?) throws -> Pattern {
        let pattern = try require(text.flatMap { patterns[$0] ?? Pattern($0) }, "a regular expression")
        patterns[pattern.text] = pattern
        return pattern
    }
}
