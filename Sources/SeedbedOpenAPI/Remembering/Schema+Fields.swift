import SeedbedEngine

extension Schema {
    typealias Field = (name: String, schema: Schema)

    /// The schemas that hold for a value, and then those of its branches.
    private var withBranches: [Schema] {
        let all = flattened
        let branches = Schema.flattened(all.flatMap { $0.parts.oneOf + $0.parts.anyOf })
        return all + branches + Schema.flattened(branches.flatMap { $0.parts.oneOf + $0.parts.anyOf })
    }

    /// The properties that an object may have, by way of any branch.
    var fields: [Field] {
        var seen: Set<String> = []
        return withBranches.flatMap { schema in
            schema.propertyOrder.compactMap { name in
                seen.insert(name).inserted ? schema.parts.properties[name].map { (name, $0) } : nil
            }
        }
    }

    var fieldNames: Set<String> { Set(fields.map(\.name)) }
    var element: Schema? { inner(\.parts.items) }
    var isInteger: Bool { possibleTypes.contains(.integer) && !possibleTypes.contains(.string) }
    var statedFormat: String? { flattened.lazy.compactMap(\.format).first }

    func field(_ name: String) -> Schema? { inner { $0.parts.properties[name] } }

    func accepts(_ value: JSON) -> Bool {
        (try? Validator(direction: .response).check(value, against: self))?.violations.isEmpty == true
    }
}

extension [Media] {
    var json: Media? { first { MediaType.isJSON($0.type) } ?? first { $0.type == "*/*" } }
}

extension Endpoint {
    var answerSchema: Schema? { usualResponse?.content.json?.schema }
}

extension String {
    /// In lower case and with only its letters and digits, so that `pet_id` and `petId` are equal.
    var squashed: String { String(lossy: utf8.filter(\.isAlphanumeric).map(\.lowercased)) }

    /// Squashed, and without the ending of an English plural.
    var singular: String {
        let word = squashed
        if word.hasSuffix("ies") { return word.dropLast(3) + "y" }
        if ["sses", "uses", "xes", "ches"].contains(where: { word.hasSuffix($0) }) { return String(word.dropLast(2)) }
        return word.hasSuffix("s") && !word.hasSuffix("ss") && !word.hasSuffix("us") ? String(word.dropLast()) : word
    }
}

extension JSON {
    /// `value` within an object for each step of `path`.
    init(_ value: JSON, at path: [String]) { self = path.reversed().reduce(value) { .object([Member($1, $0)]) } }

    /// The value with no text that a collection would take for a placeholder.
    var withoutPlaceholders: JSON {
        let text = compactText()
        guard text.hasBytes("{{") else { return self }
        return JSON(
            parsing: Data(text.replacingOccurrences(of: #"\{(?=\{)"#, with: "{ ", options: .regularExpression).utf8))
            ?? .null
    }
}
