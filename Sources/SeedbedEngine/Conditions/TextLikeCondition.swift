#if HAS_ENGINE
extension RequestBuilder {
    /// Requires a body of text that fits a glob or a regular expression. Several calls add up.
    public func matching(textLike form: ValueCondition) -> Self { requiring(TextLikeCondition(forms: [form])) }
}

/// A body of text that fits globs and regular expressions, such as XML with a time or a secret in it.
struct TextLikeCondition {
    let forms: [ValueCondition]
}

extension TextLikeCondition: Condition {
    static let key = "textLike"

    init(from reader: StubReader) throws {
        forms = try reader.list(of: reader.json.tree).map {
            guard let form = $0.wildcard ?? $0.string.map(ValueCondition.glob) else {
                throw SeedbedError.invalid(#"expected a glob or {"$regex": "a.*"}, found \#($0.typeName)"#)
            }
            return form
        }
    }

    var written: JSON {
        let all = forms.map { $0.globPattern.map(JSON.string) ?? $0.json }
        return all.count == 1 ? all[0] : .array(all)
    }

    var count: Int { forms.count }
    func validate() throws { for form in forms { try form.validate() } }
    func adding(_ other: Self) -> Self { Self(forms: forms + other.forms) }
    func describe(in outline: inout RequestOutline) { outline.text = outline.text ?? forms.first }

    func differences(from request: ParsedRequest) -> [Difference] {
        let text = String(lossy: request.body)
        let holds = forms.allSatisfy { form in
            form.accepts(text.isEmpty && (form == .any || form == .absent) ? nil : text, in: request.trial)
        }
        if holds { return [] }
        // Free text has no names to tell a credential by, so none of it is shown.
        return [Difference(Self.key, has: counted(request.body.count, "byte"), wants: "text of another form")]
    }
}
#endif
