import SeedbedEngine
import SeedbedReports

/// What a file's placeholders show of how it was redacted, so that an update does not bring the real values in.
struct EarlierRedaction {
    /// These say nothing of a value by themselves, so a placeholder under one counts only for its own place.
    private static let vagueNames = wordSet("id value data name url text content")

    /// The user's redaction, with each JSON key that has nothing but placeholders in the file.
    let redaction: Redaction

    init(of stubs: Stubs, adding own: Redaction) {
        var isHidden: [String: Bool] = [:]
        func note(_ json: JSON, named name: String) {
            for member in json.members ?? [] { note(member.value, named: member.key) }
            for element in json.elements ?? [] { note(element, named: name) }
            guard let text = json.string ?? json.scalarText, !text.isEmpty, json != .null else { return }
            isHidden[name] = isHidden[name, default: true] && (Placeholder.isOne(text) || Self.isZeroed(text))
        }
        for response in stubs.all.flatMap(\.responses) {
            if let json = JSON(parsing: response.reply.body) { note(json, named: "") }
        }
        let policy = SecretPolicy(exempting: own.exempt)
        let names = isHidden.filter { name, isHidden in
            isHidden && !name.isEmpty && !Self.vagueNames.contains(name.lowercased())
                && policy.field(name).sensitivity == .none
        }
        redaction = Redaction(adding: own.added + names.keys, exempting: own.exempt)
    }

    /// The new JSON with a placeholder wherever the old has one.
    static func hiding(in new: JSON, like old: [JSON], named name: String = "", by redactor: Redactor) -> JSON {
        let field = redactor.policy.field(name)
        guard !old.isEmpty, field.sensitivity != .kept else { return new }
        if let members = new.members {
            return .object(
                members.map { member in
                    let before = old.compactMap { $0[member.key] }
                    return JSON.Member(
                        member.key, hiding(in: member.value, like: before, named: member.key, by: redactor))
                })
        }
        if let elements = new.elements {
            let lists = old.compactMap(\.elements)
            let all = Array(lists.joined().prefix(100))
            return .array(
                elements.enumerated().map { index, element in
                    let own = lists.compactMap { $0.dropFirst(index).first }
                    return hiding(in: element, like: own.isEmpty ? all : own, named: name, by: redactor)
                })
        }
        guard let text = new.string, !text.isEmpty, !holdsPlaceholder(new), old.allSatisfy(holdsPlaceholder) else {
            return new
        }
        let replacement = redactor.hide(text, in: field, kind: name.isEmpty ? "JSON value" : "JSON key")
        // The next update would not know a few digits for a placeholder.
        return .string(holdsPlaceholder(.string(replacement)) ? replacement : Placeholder.plain(Int(replacement) ?? 0))
    }

    private static func holdsPlaceholder(_ json: JSON) -> Bool {
        json.string.map { Placeholder.occurs(in: $0) || isZeroed($0) } ?? false
    }

    /// Whether it looks like the placeholder of some digits, which is a small number after zeros.
    private static func isZeroed(_ text: String) -> Bool {
        text.utf8.count >= 6 && text.utf8.allSatisfy(\.isDigit) && text.dropLast(2).allSatisfy { $0 == "0" }
    }
}
