#if HAS_ENGINE
/// Gives new ids of the kind that a collection's first id has. They are the same on each run.
struct IDSeries {
    /// The first id, or the one among the defaults.
    private(set) var specimen: JSON?
    /// The highest number that an id with the specimen's stem has ended in.
    private var highest = 0
    /// The highest id of the specimen's length, if that is a code.
    private var highestCode: String?

    init(specimen: JSON?) {
        self.specimen = specimen == .null ? nil : specimen
        highestCode = specimen?.string.flatMap { Self.isCode($0) ? $0 : nil }
    }

    mutating func note(_ id: JSON) {
        if specimen == nil { self = IDSeries(specimen: id) }
        let text = id.scalarText ?? ""
        let (stem, digits) = Self.split(text)
        if stem == start.stem { highest = max(highest, Int(digits) ?? 0) }
        if let code = highestCode, text.utf8.count == code.utf8.count, text > code, Self.isCode(text) {
            highestCode = text
        }
    }

    /// An id above all that there have been.
    func next(isTaken: (String) -> Bool) throws -> JSON {
        if let code = highestCode.flatMap(Self.code(after:)), !isTaken(code) { return .string(code) }
        let (stem, digits) = start
        var number = highest
        while number < .max {
            number += 1
            let id = stem + Self.padded(String(number), to: digits.count)
            if !isTaken(id) { return specimen?.string == nil ? .number(id) : .string(id) }
        }
        throw SeedbedError(.tooLarge, "there is no id above \(number); give the item its own")
    }

    /// An id that sorts as text, so that `post-9` comes before `post-10`.
    static func sortable(_ id: String) -> String {
        let stem = id.utf8.prefix { !$0.isDigit }
        let rest = id.utf8.dropFirst(stem.count)
        guard !rest.isEmpty, rest.allSatisfy(\.isDigit), !isCode(id) else { return id }
        return String(lossy: stem) + padded(String(lossy: rest), to: 40)
    }

    /// What a new id starts with, and digits that give its least width.
    private var start: (stem: String, digits: String) {
        let text = specimen?.string ?? "1"
        let isUUID = text == "{{uuid}}" || text.utf8.count == 36 && UUID(uuidString: text) != nil
        return isUUID ? ("00000000-0000-4000-8000-", "000000000000") : Self.split(text)
    }

    /// Whether the id is a run of letters and digits of a fixed length, as a hash, an ObjectId or a ULID is.
    private static func isCode(_ id: String) -> Bool {
        let bytes = id.utf8
        guard bytes.count >= 8, bytes.contains(where: \.isLetter) else { return false }
        return bytes.allSatisfy { $0.hexValue != nil }
            || bytes.count >= 16 && bytes.allSatisfy { $0.isAlphanumeric || $0 == ASCII.underscore }
    }

    /// A higher code of the same length. It changes only to digits, which every such alphabet has.
    private static func code(after code: String) -> String? {
        let bytes = Array(code.utf8)
        guard let index = bytes.lastIndex(where: { $0.isDigit && $0 != ASCII.nine }) else { return nil }
        let raised = String(lossy: bytes[..<index]) + String(bytes[index] - ASCII.zero + 1)
        return raised + String(repeating: "0", count: bytes.count - index - 1)
    }

    /// An id's last digits, and what is before them.
    private static func split(_ id: String) -> (stem: String, digits: String) {
        if let number = Int(id), number >= 0 { return ("", id) }
        let count = id.utf8.reversed().prefix(15).prefix(while: \.isDigit).count
        return count == 0
            ? (id + "-", "") : (String(lossy: id.utf8.dropLast(count)), String(lossy: id.utf8.suffix(count)))
    }

    private static func padded(_ digits: String, to width: Int) -> String {
        String(repeating: "0", count: max(0, width - digits.utf8.count)) + digits
    }
}
#endif
