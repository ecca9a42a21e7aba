#if HAS_ENGINE
import Foundation

/// A name in traffic, and what it says of the values under it.
package struct NamedField: Sendable {
    /// Which values under a name are secrets.
    package enum Sensitivity: Sendable, Comparable {
        /// None, as the user asked.
        case kept
        /// Only those whose shape gives them away.
        case none
        /// Those that look generated. The name is often harmless, as `key` and `code` are.
        case ifGenerated
        /// All but words and numbers.
        case unlessPlain
        /// All but counts, URLs, media types, times and messages.
        case credential
        /// All, however short or plain.
        case password
        /// All, as the user asked.
        case forced
    }

    package static let unnamed = NamedField("")

    package private(set) var name: String
    package var sensitivity: Sensitivity
    /// Whether the name tells something about a thing, as `token_type` does.
    private let isDescriptor: Bool
    /// Whether the name only says "the thing itself", as `value` does.
    private let isFiller: Bool
    private var isPlural: Bool
    private var isInherited = false

    init(_ name: String) {
        let all = FieldName(name).words.filter { $0.utf8.first?.isDigit == false }
        var words = all
        while let last = words.last, Vocabulary.fillers.contains(last) { words.removeLast() }
        self.name = name
        isFiller = words.isEmpty && !all.isEmpty
        isDescriptor =
            Vocabulary.descriptors.contains(words.last ?? "")
            || words.count > 1 && Vocabulary.questions.contains(words[0])
        isPlural = Vocabulary.plurals.contains(words.last ?? "")
        sensitivity = Vocabulary.sensitivity(of: words, isDescriptor: isDescriptor)
    }

    /// For a value that has no name, and whose place says what it is.
    package init(unnamed sensitivity: Sensitivity) {
        self = .unnamed
        self.sensitivity = sensitivity
    }

    /// The same field, where its place makes it less sure a sign. What the user asked for stays.
    package func limited(to limit: Sensitivity) -> NamedField {
        var copy = self
        if sensitivity != .forced { copy.sensitivity = min(sensitivity, limit) }
        return copy
    }

    /// The field of each element, where the value is a list.
    package var element: NamedField {
        var copy = self
        copy.isPlural = false
        copy.isInherited = true
        return copy
    }

    /// A field inside this one. What this name says fades with each level, unless the user gave it.
    package func child(_ own: NamedField) -> NamedField {
        guard sensitivity != .none, own.sensitivity != .kept else { return own }
        guard sensitivity != .kept else { return own.sensitivity == .none ? self : own }
        var inherited = element
        if sensitivity == .forced || own.isFiller {
            inherited.sensitivity = sensitivity
        } else if own.isDescriptor {
            inherited.sensitivity = own.name.equalsIgnoringCase("id") && !isInherited ? .ifGenerated : .none
        } else if sensitivity >= .credential {
            inherited.sensitivity = isPlural ? sensitivity : .unlessPlain
        } else {
            inherited.sensitivity = sensitivity == .ifGenerated && isInherited ? .none : .ifGenerated
        }
        return inherited.sensitivity > own.sensitivity ? inherited : own
    }
}
#endif
