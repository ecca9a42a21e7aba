import SeedbedCore

extension Findings {
    /// Checks a response's status, headers and body. A 5xx, and an answer that fails or never ends, always pass.
    ///
    /// - Parameters:
    ///   - reply: The response.
    ///   - endpoint: The operation that it answers.
    ///   - isTemplate: Whether its headers and body are still to be filled in, so that their values say nothing.
    mutating func check(_ reply: ResponsePlan, of endpoint: Endpoint, isTemplate: Bool = false) {
        guard reply.ending == .complete, reply.status < 500 else { return }
        guard let documented = endpoint.response(for: reply.status) else {
            return breach("response status: \(reply.status), the spec wants \(endpoint.statusList)", at: endpoint.node)
        }
        let sent = reply.sentHeaders(method: endpoint.method) + reply.headers.filter { $0.isNamed("Transfer-Encoding") }
        var message = StubRequest(method: endpoint.method, url: "", headers: sent.joined, body: reply.body)
        for header in documented.headers where !isTemplate || message.header(header.name) == nil {
            check(header, .response) { try message.header(header.name).map($0.value(of:)) }
        }
        guard reply.hasBody(method: endpoint.method) else { return }
        // The journal and a stub hold a body as the app gets it, which is decoded.
        message.headers = message.headers.filter { !$0.key.equalsIgnoringCase("Content-Encoding") }
        if !reply.body.isEmpty {
            check(body: message, content: documented.content, of: endpoint, .response, readsValues: !isTemplate)
        } else if documented.content.contains(where: { $0.schema != nil }),
            MediaType.isJSON(reply.contentType) || documented.content.entry(for: reply.contentType ?? "") == nil
                || documented.content.allSatisfy({ $0.schema?.isNested == true })
        {
            breach("response body: missing, the spec wants \(documented.content.typeList)", at: endpoint.node)
        }
    }
}
