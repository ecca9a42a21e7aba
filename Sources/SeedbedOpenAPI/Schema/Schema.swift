import SeedbedEngine

/// A JSON Schema, with its references resolved.
///
/// Schemas refer to each other in cycles, so a ``SchemaSet`` owns them all. It is `Sendable` since only the
/// ``SchemaReader`` changes one, before anything else sees it.
final class Schema: @unchecked Sendable {
    struct Types: OptionSet {
        let rawValue: Int

        static let null = Types(rawValue: 1)
        static let boolean = Types(rawValue: 2)
        static let integer = Types(rawValue: 4)
        static let number: Types = [.integer, Types(rawValue: 8)]
        static let string = Types(rawValue: 16)
        static let array = Types(rawValue: 32)
        static let object = Types(rawValue: 64)
        static let all = Types(rawValue: 127)
    }

    struct Bound {
        let limit: Number
        var isExclusive = false
    }

    struct Discriminator {
        let property: String
        var targets: [(value: String, schema: Schema)] = []
    }

    /// The keywords that hold other schemas.
    struct Parts {
        var reference: Schema?
        var allOf: [Schema] = []
        var anyOf: [Schema] = []
        var oneOf: [Schema] = []
        var not: Schema?
        var condition: Schema?
        var then: Schema?
        var otherwise: Schema?
        var discriminator: Discriminator?

        var prefixItems: [Schema] = []
        var items: Schema?
        var contains: Schema?
        var unevaluatedItems: Schema?

        var properties: [String: Schema] = [:]
        var patternProperties: [(pattern: Pattern, schema: Schema)] = []
        var additionalProperties: Schema?
        var propertyNames: Schema?
        var dependentSchemas: [(name: String, schema: Schema)] = []
        var unevaluatedProperties: Schema?
    }

    let node: Node
    var parts = Parts()
    /// Why its `$ref` cannot be followed.
    var defect: Flaw?
    /// What else of it could not be read, each with the types of value that it would have judged.
    var unread: [(flaw: Flaw, types: Types)] = []

    /// Empty for the schema `false`.
    var types = Types.all
    var isNullable = false
    /// The values of `enum` and of `const`. A value must be in each list.
    var choices: [[JSON]] = []

    var minimums: [Bound] = []
    var maximums: [Bound] = []
    var multipleOf: Number?

    var length = Count()
    var pattern: Pattern?
    var format: String?

    var itemCount = Count()
    var containsCount = Count(least: 1)
    var hasUniqueItems = false

    /// The keys of `parts.properties`, as the spec orders them.
    var propertyOrder: [String] = []
    var propertyCount = Count()
    var required: [String] = []
    var dependentRequired: [(name: String, others: [String])] = []

    var isReadOnly = false
    var isWriteOnly = false

    init(_ node: Node) { self.node = node }

    /// The last step of its `$ref`, which is how a discriminator and XML name it.
    var referenceName: String? {
        guard let text = node["$ref"]?.text, let last = text.pieces("/").last else { return nil }
        return text.hasBytes("#") ? last : last.cut(at: ".").before
    }

    /// The schemas that all hold for one value: these, and those that they reach by `$ref` and `allOf`.
    static func flattened(_ schemas: [Schema]) -> [Schema] {
        var all: [Schema] = []
        var seen: Set<ObjectIdentifier> = []
        var waiting = Array(schemas.reversed())
        while let schema = waiting.popLast() {
            guard seen.insert(ObjectIdentifier(schema)).inserted else { continue }
            all.append(schema)
            waiting += schema.parts.allOf.reversed()
            if let reference = schema.parts.reference { waiting.append(reference) }
        }
        return all
    }

    var flattened: [Schema] { Self.flattened([self]) }

    /// The schemas that apply to the property `name`, leaving `unevaluatedProperties` aside.
    func schemas(forProperty name: String) throws -> [Schema] {
        let named = parts.properties[name].map { [$0] } ?? []
        let all = try named + parts.patternProperties.filter { try $0.pattern.matches(name) }.map(\.schema)
        return all.isEmpty ? parts.additionalProperties.map { [$0] } ?? [] : all
    }

    func schema(forItem index: Int) -> Schema? {
        index < parts.prefixItems.count ? parts.prefixItems[index] : parts.items
    }
}

/// How many of something a schema allows.
struct Count {
    var least = 0
    var most = Int.max

    /// What the spec wants, if `count` is not that.
    func complaint(about count: Int) -> String? {
        count < least ? "at least \(least)" : count > most ? "at most \(most)" : nil
    }

    static func tightest(_ counts: [Count]) -> Count {
        Count(least: counts.map(\.least).max() ?? 0, most: counts.map(\.most).min() ?? .max)
    }
}
