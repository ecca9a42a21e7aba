#if HAS_ENGINE
extension RequestBuilder {
    /// Requires a JSON body that contains this JSON text. Several calls add up.
    ///
    /// Objects may have further keys, and arrays match in order and length. `{"$any": true}`, `{"$absent": true}` and
    /// `{"$glob": "a*"}` may stand for a value. With `exactly`, no object may have a further key.
    ///
    /// ```swift
    /// Stub.post("/posts").matching(json: #"{"title": "Hi", "sent": {"$any": true}}"#)
    /// ```
    public func matching(json text: String, exactly: Bool = false) -> Self {
        matching(json: Data(text.utf8), exactly: exactly)
    }

    /// Requires a JSON body that contains the JSON in these bytes.
    public func matching(json data: Data, exactly: Bool = false) -> Self {
        requiring(try JSONCondition(parsing: data), exactly: exactly)
    }

    /// Requires a JSON body that contains the encoding of `value`. Without an encoder, it is the set's.
    ///
    /// ```swift
    /// Stub.post("/posts").matching(json: Draft(title: "Hi"))
    /// ```
    public func matching(json value: some Encodable, exactly: Bool = false, encoder: JSONEncoder? = nil) -> Self {
        requiring(
            try JSONCondition(encoding: {
                try JSONCondition(parsing: value as? Data ?? encodeJSON(value, with: encoder)).json
            }), exactly: exactly)
    }

    /// Requires a JSON body that contains this object, whose values may be of different types.
    ///
    /// ```swift
    /// Stub.post("/posts").matching(json: ["title": "Hi", "draft": false, "id": ValueCondition.absent])
    /// ```
    @_disfavoredOverload
    public func matching(json object: [String: Any?], exactly: Bool = false) -> Self {
        requiring(try JSONCondition(encoding: { try JSON(literal: object) }), exactly: exactly)
    }

    /// Requires a JSON body that is a list of these values, which may be of different types.
    @_disfavoredOverload
    public func matching(json list: [Any?], exactly: Bool = false) -> Self {
        requiring(try JSONCondition(encoding: { try JSON(literal: list) }), exactly: exactly)
    }

    private func requiring(_ condition: @autoclosure () throws -> JSONCondition, exactly: Bool) -> Self {
        exactly ? requiring(ExactJSONCondition(contained: try condition())) : requiring(try condition())
    }
}

struct JSONCondition {
    let json: JSON
    var reencoding = Reencoding()
}

extension JSONCondition: Condition {
    static let key = "json"

    init(from reader: StubReader) throws { json = try reader.json.tree() }

    init(parsing data: Data) throws { json = try JSONReader.read(data, name: "the JSON condition") { try $0.tree() } }

    init(encoding encode: @escaping () throws -> JSON) throws {
        self.init(json: try encode(), reencoding: Reencoding(encode))
    }

    var written: JSON { json }

    func validate() throws { try json.validateWildcards() }

    func adding(_ other: Self) throws -> Self {
        Self(
            json: try json.adding(other.json, at: "$"),
            reencoding: .sum((reencoding, json), (other.reencoding, other.json)))
    }

    func describe(in outline: inout RequestOutline) { outline.json = json }

    func holds(for request: ParsedRequest) -> Bool { json.isContained(in: request.json, trial: request.trial) }

    func differences(from request: ParsedRequest) -> [Difference] {
        let noBody = request.json == nil ? "no JSON body" : nil
        return json.mismatches(in: request.json, trial: request.trial).map { mismatch in
            Difference(
                "json \(mismatch.path)", has: mismatch.actualText ?? noBody, wants: mismatch.wantedText,
                field: mismatch.differingKey)
        }
    }

    var fingerprints: [Int] { Self.fingerprints(in: json, skippingWildcards: true) }

    static func fingerprints(of request: ParsedRequest) -> [Int] {
        request.json.map { fingerprints(in: $0, skippingWildcards: false) } ?? []
    }

    /// A hash for each scalar, of its path and its value.
    private static func fingerprints(in root: JSON, skippingWildcards: Bool) -> [Int] {
        var found: [Int] = []
        func visit(_ value: JSON, path: Int) {
            switch value {
            case .object(let members):
                if skippingWildcards && value.wildcard != nil { return }
                for member in members where member.index == nil {
                    visit(member.value, path: fingerprint(path, member.key))
                }
            case .array(let elements):
                for (index, element) in elements.enumerated() { visit(element, path: fingerprint(path, index)) }
            case .number(let text): found.append(fingerprint(path, JSON.normalized(number: text)))
            default: found.append(fingerprint(path, value.scalarText))
            }
        }
        visit(root, path: 0)
        return found
    }
}
#endif
