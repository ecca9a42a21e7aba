import SeedbedCore

extension DriftCheck {
    /// Where a sequence has got to is not known, so its responses with the server's status count as one shape.
    static func compare(_ replies: [ResponsePlan], with actual: ResponsePlan, stub: Stub) -> DriftReport.Finding {
        let alike = replies.filter { $0.status == actual.status }
        let reply =
            alike.first { MediaType.essence($0.contentType) == MediaType.essence(actual.contentType) } ?? alike.first
            ?? replies[0]
        var finding = DriftReport.Finding(stub: stub.description, verdict: .same)
        let type = MediaType.essence(reply.contentType)
        let actualType = MediaType.essence(actual.contentType)
        // A stub that names no type gets one from its body's form, which says nothing against a server that has none.
        let isTypeKnown = reply.headers.value("Content-Type") != nil || !type.isEmpty && !actualType.isEmpty
        if reply.status != actual.status {
            finding.differences = ["status: \(reply.status) in the stub, \(actual.status) on the server"]
            if actual.status == 401 || actual.status == 403 {
                finding.notes = ["the server may want credentials; pass them as a header"]
            }
        } else if isTypeKnown && type != actualType && actual.hasBody(method: "GET") {
            finding.differences = [
                "media type: \(type) in the stub, \(actualType.isEmpty ? "none" : actualType) on the server"
            ]
        } else if reply.chunks == nil, actual.hasBody(method: stub.pattern.method ?? "GET"),
            let own = Shape(alike.map(\.body))
        {
            if let shape = Shape([actual.body]) {
                own.compare(with: shape, into: &finding)
            } else if MediaType.isJSON(type) {
                finding.differences = [
                    "$: JSON in the stub, \(actual.body.isEmpty ? "no body" : "invalid JSON") on the server"
                ]
            }
        }
        if !finding.differences.isEmpty { finding.verdict = .drift }
        return finding
    }
}
