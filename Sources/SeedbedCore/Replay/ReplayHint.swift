#if HAS_ENGINE
import Foundation

/// Tells how to mend a recording that a request misses by one field.
enum ReplayHint {
    /// What ends the source of each stub in a file that says `"recorded": true`.
    static let sourceSuffix = ", recorded"

    /// - Parameter differences: How many ways there are in which the request differs from the stub.
    static func line(for request: ParsedRequest, nearest: Matcher, differences: Int) -> String? {
        let isArchive = nearest.pattern.sourceText.hasBytes(", entry ")
        guard differences == 1, isArchive || nearest.pattern.isRecorded,
            let name = differingName(of: request, from: nearest), !name.isEmpty
        else { return nil }
        let word =
            name.utf8.allSatisfy(\.isNameCharacter) ? name : "'\(name.replacingOccurrences(of: "'", with: "'\\''"))'"
        return "If \(quoted(name)) is new on each run, \(isArchive ? "import the archive" : "record again") with "
            + "--ignore \(shortened(word)) (ignoring:)."
    }

    /// The name of a field that the request has, with another value than the stub's.
    private static func differingName(of request: ParsedRequest, from stub: Matcher) -> String? {
        let conditions = stub.pattern.conditions
        let missing = stub.url.compare(query: request.url.query, admitting: stub.admittedItems).missing
        if let item = missing.first(where: { item in request.url.query.contains { $0.name == item.name } }) {
            return String(lossy: percentDecoded(item.name))
        }
        if let mismatch = conditions.json?.mismatches(in: request.json).first, mismatch.actualText != nil {
            return mismatch.lastKey
        }
        let field = conditions.form.first { field in
            let values = request.form.filter { $0.name == field.name }.map(\.value)
            return !values.isEmpty && !values.contains(where: field.condition.accepts)
        }
        let header = conditions.headers.first { field in
            !["Range", "If-None-Match", "If-Modified-Since"].contains(field.name)
                && !field.condition.accepts(request.request.header(field.name))
        }
        return (field ?? header)?.name
    }
}

extension RequestPattern {
    /// It is kept in the source, which travels with a stub to another process.
    package var isRecorded: Bool {
        get { sourceText.hasSuffix(ReplayHint.sourceSuffix) }
        set { if newValue && !isRecorded { source = .named(sourceText + ReplayHint.sourceSuffix) } }
    }
}
#endif
