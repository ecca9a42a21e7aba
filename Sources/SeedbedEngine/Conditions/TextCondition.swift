#if HAS_ENGINE
extension RequestBuilder {
    /// Requires a body that is exactly `text`.
    ///
    /// ```swift
    /// Stub.put("/notes/1").matching(text: "Buy milk").status(204)
    /// ```
    public func matching(text: String) -> Self { requiring(TextCondition(text: text)) }

    /// Requires exactly this body, as `matching(text:)` does.
    public func matching(body text: String) -> Self { matching(text: text) }
}

struct TextCondition {
    let text: String
}

extension TextCondition: Condition {
    static let key = "text"

    init(from reader: StubReader) throws { text = try reader.json.string() }

    var written: JSON { .string(text) }

    func adding(_ other: Self) throws -> Self {
        guard self == other else {
            throw SeedbedError.invalid("a body cannot be two different texts; write a stub for each")
        }
        return self
    }

    func describe(in outline: inout RequestOutline) { outline.text = .equal(text) }

    func differences(from request: ParsedRequest) -> [Difference] {
        let body = request.body
        guard text.utf8.count != body.count || Data(text.utf8) != body else { return [] }
        // Free text has no names to tell a credential by, so none of it is shown.
        func wanted() -> String {
            let same = zip(text.utf8, body).prefix(while: ==).count
            return "\(counted(text.utf8.count, "byte")); they differ from byte \(same + 1) on"
        }
        return [Difference("text", has: counted(body.count, "byte"), wants: wanted())]
    }

    var fingerprints: [Int] { [text.hashValue] }

    static func fingerprints(of request: ParsedRequest) -> [Int] { [String(lossy: request.body).hashValue] }
}
#endif
