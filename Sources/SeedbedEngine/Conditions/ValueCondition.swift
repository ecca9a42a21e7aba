#if HAS_ENGINE
/// What a header, a form field or a value in a JSON body must be, where its exact text is not known.
///
/// ```swift
/// Stub.post("/posts")
///     .matching(header: "Authorization", .glob("Bearer *"))
///     .matching(json: ["title": "Hi", "id": ValueCondition.absent])
/// ```
public struct ValueCondition: Sendable, Equatable {
    enum Kind: Sendable, Equatable {
        case equal(String)
        case glob(String)
        case regex(String)
        case any
        case absent
    }

    let kind: Kind

    /// It must be there, with any value. A stub file spells it `{"$any": true}`.
    public static let any: ValueCondition = ValueCondition(kind: .any)

    /// It must not be there. A stub file spells it `{"$absent": true}`.
    public static let absent: ValueCondition = ValueCondition(kind: .absent)

    /// It must be text of this form, in which `*` stands for any text. A stub file spells it `{"$glob": "Bearer *"}`.
    ///
    /// `\*` is a literal asterisk, and `\\` a literal backslash.
    public static func glob(_ pattern: String) -> ValueCondition { ValueCondition(kind: .glob(pattern)) }

    /// All of it must match a regular expression. A stub file spells it `{"$regex": "[0-9]+"}`.
    ///
    /// A JSON value that is no string is matched by its JSON text.
    public static func regex(_ pattern: String) -> ValueCondition { ValueCondition(kind: .regex(pattern)) }

    package static func equal(_ text: String) -> ValueCondition { ValueCondition(kind: .equal(text)) }

    /// `text` as a literal piece of a glob.
    package static func escaped(_ text: String) -> String {
        text.pieces("\\").joined(separator: "\\\\").pieces("*").joined(separator: "\\*")
    }

    /// Its spelling in a stub file.
    package var json: JSON {
        switch kind {
        case .equal(let text): .string(text)
        case .glob(let pattern): .glob(pattern)
        case .regex(let pattern): .object([JSON.Member("$regex", .string(pattern))])
        case .any: .any
        case .absent: .absent
        }
    }

    /// The value, if it must be exactly that.
    package var exactText: String? { if case .equal(let text) = kind { text } else { nil } }
    /// The pattern that the value must fit, if it has one.
    var globPattern: String? { if case .glob(let pattern) = kind { pattern } else { nil } }

    var isRegex: Bool { if case .regex = kind { true } else { false } }

    func validate() throws { if case .regex(let pattern) = kind { try RegularExpression.whole(pattern) } }

    /// A value that meets it, with `filler` for each wildcard and for a regular expression, or `nil` if there must be none.
    package func example(filler: String) -> String? {
        guard let globPattern else { return self == .any || isRegex ? filler : exactText }
        return TextGlob(globPattern).pieces.map { String(lossy: $0) }.joined(separator: filler)
    }

    func accepts(_ value: String?, in trial: RegexTrial) -> Bool {
        switch kind {
        case .equal(let text): value == text
        case .glob(let pattern): value.map(TextGlob(pattern).matches) ?? false
        case .regex(let pattern): value.map { RegularExpression.matches(pattern, $0, in: trial) } ?? false
        case .any: value != nil
        case .absent: value == nil
        }
    }

    /// What a message says is wanted of the value called `name`.
    func wanted(named name: String) -> String { wanted(in: NamedField(name)) }

    func wanted(in field: NamedField) -> String {
        // A pattern such as `Bearer *` holds no credential, so it need not be masked.
        let isHarmless = ["*", "bearer *", "basic *"].contains(globPattern?.lowercased() ?? "")
        return switch kind {
        case .equal(let text): field.masks(text) ? maskText : quoted(text)
        case .glob(let pattern): "text like " + (!isHarmless && field.masks(pattern) ? maskText : quoted(pattern))
        case .regex(let pattern): "a match of " + (field.masks(pattern) ? maskText : quoted(pattern))
        case .any: "any value"
        case .absent: "none"
        }
    }
}

extension ValueCondition: Encodable {
    /// Encodes the spelling that a stub file has, so that it can stand in a JSON condition.
    public func encode(to encoder: any Encoder) throws {
        switch kind {
        case .equal(let text): try text.encode(to: encoder)
        case .glob(let pattern): try ["$glob": pattern].encode(to: encoder)
        case .regex(let pattern): try ["$regex": pattern].encode(to: encoder)
        case .any: try ["$any": true].encode(to: encoder)
        case .absent: try ["$absent": true].encode(to: encoder)
        }
    }
}
#endif
