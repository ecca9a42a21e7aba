#if HAS_ENGINE
import Foundation

/// A body of text that fits a glob, such as XML with a time or a secret in it.
struct TextLikeCondition {
    let glob: String
}

extension TextLikeCondition: Condition {
    static let key = "textLike"

    init(from reader: StubReader) throws { glob = try reader.json.string() }

    var written: JSON { .string(glob) }

    func adding(_ other: Self) -> Self { other }

    func differences(from request: ParsedRequest) -> [Difference] {
        guard !TextGlob(glob).matches(String(lossy: request.body)) else { return [] }
        // Free text has no names to tell a credential by, so none of it is shown.
        return [Difference(Self.key, has: counted(request.body.count, "byte"), wants: "text of another form")]
    }
}
#endif
