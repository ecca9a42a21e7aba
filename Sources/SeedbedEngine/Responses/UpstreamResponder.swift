#if HAS_ENGINE
/// Passes the request on to the real server, and may change what comes back.
struct UpstreamResponder: Responder {
    /// Whether `network()` was called. `patching` alone never sends a request to the network.
    var isAskedFor = false
    var patch: JSON?

    var name: String { "network" }

    var fileKeys: [JSON.Member]? {
        [JSON.Member("network", .bool(true))] + (patch.map { [JSON.Member("patch", $0)] } ?? [])
    }

    func validate(_ response: StubResponse) throws {
        let reply = response.reply
        guard isAskedFor else {
            throw SeedbedError.invalid(
                "a patch changes a real answer, or in Swift a body before it; add \"network\": true, or network()")
        }
        guard reply.body.isEmpty, reply.chunks == nil else {
            throw SeedbedError.invalid(
                "a response that goes to the network cannot have a body; to change the real one, give a patch")
        }
        guard reply.ending == .complete else {
            throw SeedbedError.invalid("a response that goes to the network cannot fail or hang too; give one of them")
        }
    }

    func summary(of response: StubResponse) -> String { alteration(in: response).summary }

    func answer(_ request: StubRequest, as response: StubResponse) -> Outcome.Kind {
        .network(alteration(in: response))
    }

    private func alteration(in response: StubResponse) -> Alteration {
        let reply = response.reply
        return Alteration(
            status: response.hasStatus ? reply.status : nil, headers: reply.headers, patch: patch,
            bytesPerSecond: reply.bytesPerSecond, delay: reply.delay)
    }
}

extension StubResponse {
    fileprivate mutating func forward(_ change: (inout UpstreamResponder) -> Void) throws {
        var upstream = responder as? UpstreamResponder ?? UpstreamResponder()
        change(&upstream)
        try answer(with: upstream)
    }
}

extension ResponseBuilder {
    /// Passes the request on to the real network, whatever `unmatched` says.
    ///
    /// A status, headers, a delay and `bytesPerSecond` apply to the real answer:
    ///
    /// ```swift
    /// Stub.get("/photo").network().delay(.seconds(1)).bytesPerSecond(20_000)
    /// ```
    ///
    /// A header replaces the real one of its name, but a `Set-Cookie` is added. To force a 200, put `.status(200)`
    /// after `.network()`. A redirect and an answer without a body pass unpatched.
    public func network() -> Self { changing { try $0.forward { $0.isAskedFor = true } } }

    /// Changes the JSON body by this merge patch (RFC 7396), in which `null` removes a key. The body is the stub's own, if
    /// it has been given one, or else the real answer's.
    ///
    /// ```swift
    /// Stub.get("/me").file("me.json").patching(json: #"{"plan": "pro"}"#)
    /// Stub.get("/me").network().patching(json: #"{"plan": "pro", "trial": null}"#)
    /// ```
    ///
    /// A real body that is not JSON fails the request and the test. A second call patches the result of the first.
    public func patching(json text: String) -> Self { patching(json: Data(text.utf8)) }

    /// Changes the JSON body by the merge patch in these bytes.
    public func patching(json data: Data) -> Self { patching { data } }

    /// Changes the JSON body by a merge patch whose values may be of different types.
    ///
    /// ```swift
    /// Stub.get("/me").network().patching(json: ["plan": "pro", "seats": 3, "trial": nil])
    /// ```
    @_disfavoredOverload
    public func patching(json object: [String: Any?]) -> Self { patching { try Data(jsonLiteral: object) } }

    /// Changes the JSON body by the encoding of `value`, taken as a merge patch.
    public func patching(json value: some Encodable, encoder: JSONEncoder? = nil) -> Self {
        patching { try encodeJSON(value, with: encoder) }
    }

    package func patching(_ text: @escaping () throws -> Data) -> Self {
        func read() throws -> JSON {
            try JSONReader.read(utf8Text(of: text(), name: "the patch"), name: "the patch") { try $0.tree() }
        }
        if response.hasOwnBody { return editingJSON { $0.patched(with: try read()) } }
        return changing { response in
            var patch = try read()
            if let earlier = (response.responder as? UpstreamResponder)?.patch {
                patch = try earlier.followed(by: patch)
            }
            try response.forward { $0.patch = patch }
        }
    }
}

extension ResponseKey {
    static let network = ResponseKey(name: "network") { json, response in
        if try json.bool() { try response.forward { $0.isAskedFor = true } }
    }

    static let patch = ResponseKey(name: "patch") { json, response in
        let patch = try json.tree()
        try response.forward { $0.patch = patch }
    }
}
#endif
