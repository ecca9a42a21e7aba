import SeedbedChecks
import SeedbedEngine

extension DriftCheck {
    enum Plan {
        case send(URLRequest)
        case skip(String)
    }

    /// The responses that claim to be what the server says, as opposed to deliberate faults.
    static func comparableReplies(of stub: Stub) -> [Reply] {
        stub.responses.filter(isComparable).map(\.reply)
    }

    static func isComparable(_ response: StubResponse) -> Bool {
        response.isCanned && response.reply.ending == .complete && response.reply.status < 500
    }

    /// The request that a stub describes, or why none can be made from it.
    func plan(for stub: Stub) throws -> Plan {
        let url = try stub.compiled()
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
        guard stub.pattern.conditions.predicates.isEmpty else { return .skip("it has a predicate") }
        let target = NormalURL.split(url: stub.pattern.url.cut(at: "#").before).rest
        var base = baseURL?.absoluteString ?? url.normal.origin
        while base.hasSuffix("/") { base.removeLast() }
        guard !base.isEmpty else { return .skip("it names no host; give --base-url (baseURL)") }
        let example = ExampleRequest(for: stub.pattern, url: url, headers: headers)
        guard !example.isQueryGuessed else { return .skip("its query is a pattern") }
        let items =
            example.query.isEmpty ? "" : (url.normal.query.isEmpty ? "?" : "&") + example.query.joined(separator: "&")
        guard let address = URL(string: base + target + items) ?? URL(string: base + url.normal.target + items) else {
            return .skip("its URL cannot be sent")
        }

        guard !example.isBodyGuessed else { return .skip("its body is a pattern, or needs a redacted value") }
        guard example.body == nil || method != "GET" && method != "HEAD" else {
            return .skip("it needs a body, which \(method) cannot have")
        }
        guard example.body != nil || !["POST", "PUT", "PATCH"].contains(method) else {
            return .skip("it does not say what body to send; give it a json, form or text condition")
        }
        if let name = example.guessedHeaders.first {
            return .skip("it needs a value for the header \(name); give it with --header (headers)")
        }
        var request = URLRequest(url: address)
        request.httpMethod = method
        request.httpBody = example.body
        for (name, value) in example.headers { request.setValue(value, forHTTPHeaderField: name) }
        return .send(request)
    }
}
