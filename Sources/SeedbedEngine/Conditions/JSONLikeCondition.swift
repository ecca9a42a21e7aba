#if HAS_ENGINE
extension RequestBuilder {
    /// Requires a JSON body of this form, which may hold operators. Several calls add up.
    package func matching(jsonLike form: JSON) -> Self { requiring(JSONLikeCondition(forms: [form])) }
}

/// Requires that a JSON body fits each of `forms`. A form is a JSON condition in which a `JSONOperator` may stand in
/// place of a value.
struct JSONLikeCondition {
    let forms: [JSON]
}

extension JSONLikeCondition: Condition {
    static let key = "jsonLike"

    init(from reader: StubReader) throws { forms = [try reader.json.tree()] }

    var written: JSON { .allOf(forms) }

    func validate() throws { for form in forms { try form.validateForm() } }
    func adding(_ other: Self) -> Self { Self(forms: forms + other.forms) }
    func describe(in outline: inout RequestOutline) { outline.isComplete = false }

    func holds(for request: ParsedRequest) -> Bool { forms.allSatisfy { $0.accepts(request.json, in: request.trial) } }

    func differences(from request: ParsedRequest) -> [Difference] {
        let body = request.json
        return forms.filter { !$0.accepts(body, in: request.trial) }.map { form in
            // A plain condition that fails at the same place gives the path, and masks what is secret there.
            let (plain, wanted) = form.firstFailure(in: body, trial: request.trial)
            let mismatch = plain.mismatches(in: body, trial: request.trial).first
            return Difference(
                "json \(mismatch?.path ?? "$")", has: body == nil ? "no JSON body" : mismatch?.actualText,
                wants: wanted ?? mismatch?.wantedText ?? "")
        }
    }
}

extension JSON {
    /// For a form that does not accept `actual`: a plain condition that fails only at the first place where the form
    /// does, and what an operator wants there.
    fileprivate func firstFailure(in actual: JSON?, trial: RegexTrial) -> (plain: JSON, wanted: String?) {
        let failsHere: JSON = actual == nil ? .any : .absent
        guard let (name, operand) = operation else {
            guard let part = parts(beside: actual)?.first(where: { !$0.form.accepts($0.actual, in: trial) }) else {
                return elements == nil ? (self, nil) : (failsHere, "a list of \(elements?.count ?? 0)")
            }
            let (plain, wanted) = part.form.firstFailure(in: part.actual, trial: trial)
            return (.object([Member(part.key, plain)]), wanted)
        }
        let inner = name == .only ? [operand] : name == .allOf || name == .anyOf ? operand.elements ?? [] : []
        return inner.first { !$0.accepts(actual, in: trial) }?.firstFailure(in: actual, trial: trial) ?? (
            failsHere, name.wanted(operand)
        )
    }
}
#endif
