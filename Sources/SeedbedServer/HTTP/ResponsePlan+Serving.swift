import SeedbedCore

extension ResponsePlan {
    /// Puts one value in place of all those of a name.
    mutating func setHeader(_ name: String, _ value: String) {
        headers = headers.filter { !$0.isNamed(name) } + [Header(name, value)]
    }

    /// Whether this is all of a resource, of which a client may ask for a part or have a copy.
    func isWholeRepresentation(for request: StubRequest) -> Bool {
        status == 200 && ending == .complete && (request.method == "GET" || request.method == "HEAD")
    }
}
