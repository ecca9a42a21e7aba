import SeedbedEngine

/// One change to one answer that a sound server may well make, which `withEachVariation` gives to a test's body.
public struct NetworkVariation: Sendable {
    /// What is changed.
    public struct Kind: Sendable, Hashable, CaseIterable, CustomStringConvertible {
        /// The name in `SEEDBED_FAILURE` and on the command line.
        public let description: String

        /// A stream, or a body that is not JSON, comes one byte at a time. Past its first 64 KiB it comes as usual.
        public static let trickle: Kind = Kind(description: "trickle")
        /// One list is empty.
        public static let empty: Kind = Kind(description: "empty")
        /// A string that looks like an enum's case is a word that the app has never seen.
        public static let word: Kind = Kind(description: "word")
        /// A value is `null`, where the spec allows that.
        public static let null: Kind = Kind(description: "null")
        /// A key is left out, where the spec allows that.
        public static let missing: Kind = Kind(description: "missing")
        /// A value is another of those that the spec lists for it.
        public static let `enum`: Kind = Kind(description: "enum")

        /// All six.
        public static let allCases: [Kind] = [trickle, empty, word, null, missing, `enum`]

        var needsSpec: Bool { [.null, .missing, .enum].contains(self) }

        package static func named(_ text: String) throws -> Kind {
            if let kind = allCases.first(where: { $0.description.equalsIgnoringCase(text.trimmed) }) { return kind }
            let names = allCases.map(\.description).joined(separator: ", ")
            throw SeedbedError.invalid("\(quoted(text)) is not a variation; choose from \(names).")
        }
    }

    /// What is changed.
    public let kind: Kind
    /// The place in the answer, such as `$.posts[*].kind`. `[*]` stands for every item of a list.
    public let jsonPath: String
    /// The new value as JSON, or `nil` if the key is left out.
    public let value: String?
    package let target: RequestTarget

    /// The method of the request whose answer is changed.
    public var method: String { target.method }
    /// The path that the request had in the first run, with secrets masked.
    public var path: String { target.path }

    /// How to accept a finding, unless it is about the whole answer.
    package func acceptance(for owner: RunOwner) -> String? {
        guard kind != .trickle else { return nil }
        let option = owner == .test ? "except: [\(jsonPath.debugDescription)]" : "--except \(shellQuoted(jsonPath))"
        let condition = kind == .word ? "the server will never add a value here" : "the server never sends this"
        return "If \(condition), add \(printable(option))."
    }
}

extension NetworkVariation: CustomStringConvertible, Trial {
    /// The kind, the request, the JSON path and the new value, as in `empty GET /home $.posts = []`.
    public var description: String {
        guard kind != .trickle else { return "\(kind) \(target)" }
        return "\(kind) \(target) \(printable(jsonPath))" + (value.map { " = " + shortened($0) } ?? "")
    }

    package var kindName: String { kind.description }

    package var name: String {
        guard kind != .trickle else { return "\(kind) \(target.name)" }
        return "\(kind) \(target.name) \(jsonPath)" + (kind == .enum ? value.map { " = " + $0 } ?? "" : "")
    }
}

extension NetworkVariation {
    /// The variation that `SEEDBED_FAILURE` names. Its value is known only if the name has one.
    init(named name: TrialName) throws {
        kind = try .named(name.kind)
        target = name.target
        guard (name.change == nil) == (kind == .trickle) else {
            throw SeedbedError.invalid(
                kind == .trickle
                    ? "trickle is for a whole answer, so it takes no JSON path."
                    : "\(kind) needs a JSON path, as in \"\(kind) GET /home $.posts\".")
        }
        let parts = (name.change ?? "$").components(separatedBy: " = ")
        jsonPath = (try? JSONPlace(parts[0]).general.description) ?? parts[0]
        // A word may be typed without its quotes.
        let typed = parts.dropFirst().joined(separator: " = ")
        value = typed.isEmpty ? nil : (JSON(parsing: Data(typed.utf8)) ?? .string(typed)).compactText()
    }
}
