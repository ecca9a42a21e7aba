import SeedbedCore

extension DriftCheck {
    enum Plan {
        case send(URLRequest)
        case skip(String)
    }

    /// The responses that claim to be what the server says, as opposed to deliberate faults.
    static func comparableReplies(of stub: Stub) -> [ResponsePlan] {
        stub.responses.filter(isComparable).map(\.reply)
    }

    static func isComparable(_ response: StubResponse) -> Bool {
        response.isCanned && response.reply.ending == .complete && response.reply.status < 500
    }

    /// The request that a stub describes, or why none can be made from it.
    func plan(for stub: Stub) throws -> Plan {
        let url = try stub.compiled()
        let conditions = stub.pattern.conditions
        let method = stub.pattern.method ?? "GET"
        if !hosts.isEmpty && !url.normal.origin.isEmpty && !hosts.contains(where: url.normal.isOn) {
            return .skip("its host was not asked for")
        }
        guard methods.contains(where: method.equalsIgnoringCase) else {
            return .skip("\(method) could change the server's data; allow it with --method (methods)")
        }
        guard !Self.comparableReplies(of: stub).isEmpty else {
            let isFault = stub.responses.allSatisfy(\.isCanned)
            return .skip(isFault ? "it is a deliberate fault" : "it has no fixed response")
        }
        guard url.isExact, !url.hasWildHost || baseURL != nil else {
            return .skip("its URL is a pattern, or needs a redacted value")
        }
        guard !Self.comparableReplies(of: stub).allSatisfy({ $0.status == 304 }) else {
            return .skip("it answers only while the content is unchanged")
        }
        guard stub.requiredStates.isEmpty else { return .skip("it answers only in a state") }
        guard conditions.predicates.isEmpty else { return .skip("it has a predicate") }
        let target = NormalURL.split(url: stub.pattern.url.cut(at: "#").before).rest
        var base = baseURL?.absoluteString ?? url.normal.origin
        while base.hasSuffix("/") { base.removeLast() }
        guard !base.isEmpty else { return .skip("it names no host; give --base-url (baseURL)") }
        guard let address = URL(string: base + target) ?? URL(string: base + url.normal.target) else {
            return .skip("its URL cannot be sent")
        }

        var request = URLRequest(url: address)
        request.httpMethod = method
        guard let (body, type) = Self.body(for: conditions, in: url) else {
            return .skip("its body is a pattern, or needs a redacted value")
        }
        guard body == nil || method != "GET" && method != "HEAD" else {
            return .skip("it needs a body, which \(method) cannot have")
        }
        guard body != nil || !["POST", "PUT", "PATCH"].contains(method) else {
            return .skip("it does not say what body to send; give it a json, form or text condition")
        }
        request.httpBody = body
        request.setValue(type, forHTTPHeaderField: "Content-Type")
        for (name, value) in headers { request.setValue(value, forHTTPHeaderField: name) }
        // A stub for one value of a header, such as an expired token, is about that value.
        for field in conditions.headers where field.value != nil {
            request.setValue(field.value, forHTTPHeaderField: field.name)
        }
        for field in conditions.headers where field.condition == .absent {
            request.setValue(nil, forHTTPHeaderField: field.name)
        }
        let needed = conditions.headers.filter { $0.condition != .absent }
        if let missing = needed.first(where: { request.value(forHTTPHeaderField: $0.name) == nil }) {
            return .skip("it needs a value for the header \(missing.name); give it with --header (headers)")
        }
        return .send(request)
    }

    /// `nil` if the conditions do not spell out a whole body.
    private static func body(for conditions: RequestPattern.Conditions, in url: URLPattern) -> (Data?, type: String?)? {
        guard !conditions.members.contains(where: { $0.key == "uploads" || $0.key == "textLike" }) else { return nil }
        if let text = conditions.text {
            return (Data(text.utf8), JSON.isValid(Data(text.utf8)) ? MediaType.json : MediaType.text)
        }
        // An operation's name is not its document.
        if conditions.graphQL != nil, conditions.json?["query"] == nil,
            url.normal.query.allSatisfy({ $0.name != "query" })
        {
            return nil
        }
        if let json = conditions.json { return json.isLiteral ? (Data(json.compactText().utf8), MediaType.json) : nil }
        let fields = conditions.form.compactMap { field in
            field.value.map { percentEncoded(field.name) + "=" + percentEncoded($0) }
        }
        guard fields.count == conditions.form.count(where: { $0.condition != .absent }) else { return nil }
        return fields.isEmpty ? (nil, nil) : (Data(fields.joined(separator: "&").utf8), MediaType.form)
    }
}
