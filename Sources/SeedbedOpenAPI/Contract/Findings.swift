import SeedbedEngine

/// What holding something to a spec has found.
package struct Findings: Sendable {
    /// One sentence each, which ends with the spec's file and line.
    package private(set) var breaches: [String] = []
    /// The bodies that were not checked, such as XML.
    package private(set) var warnings: [String] = []

    mutating func breach(_ text: String, at node: Node) { breaches.append("\(text) (\(node.shortPlace))") }
    mutating func warn(_ text: String, at node: Node) { warnings.append("\(text) (\(node.shortPlace))") }

    mutating func add(_ other: Findings, prefix: String = "") {
        breaches += other.breaches.map { prefix + $0 }
        warnings += other.warnings.map { prefix + $0 }
    }

    /// - Parameters:
    ///   - root: What the messages call the value.
    ///   - name: A parameter's name, by which a secret value is masked.
    ///   - masksAll: Whether the value is masked whatever its name.
    ///   - exempt: The keys of the value whose own values are not checked.
    mutating func check(
        _ value: JSON, against schema: Schema, _ direction: Validator.Direction, root: String, name: String? = nil,
        masksAll: Bool = false, exempting exempt: [String] = []
    ) {
        let validator = Validator(direction: direction)
        validator.path = name.map { [.key($0)] } ?? []
        validator.masksAll = masksAll
        validator.isStrict = true
        let skipped = validator.path.count
        do {
            let verdict = try validator.check(value, against: schema)
            var seen: Set<String> = []
            let exemptSteps = Set(exempt.map(Violation.Step.key))
            for violation in verdict.violations where violation.path.first.map(exemptSteps.contains) != true {
                let sentence = violation.sentence(root: root, skipping: skipped)
                if seen.insert(sentence).inserted { breach(sentence, at: violation.schema.node) }
            }
        } catch let flaw as Flaw {
            breach("\(root) cannot be checked: \(flaw.cause)", at: flaw.node)
        } catch {
            breach("\(root) cannot be checked: \(error)", at: schema.node)
        }
    }

    /// Checks a request's parameters and body against the operation that it is for.
    mutating func check(_ request: StubRequest, target: Routes.Target, route: Routes.Route) {
        let endpoint = route.endpoint
        var pathValues: [String: String] = [:]
        for (segment, step) in zip(route.segments, target.steps) {
            let text = String(lossy: percentDecoded(ParameterReader.keepingDelimitersEscaped(step)))
            pathValues.merge(zip(segment.names, segment.values(in: text) ?? [])) { $1 }
        }
        func fields(_ text: String) -> [FormField] { FormField.parse(ParameterReader.keepingDelimitersEscaped(text)) }
        let query = fields(request.url.cut(at: "#").before.cut(at: "?").after ?? "")
        let cookies = (request.header("Cookie") ?? "").pieces(";").map {
            $0.trimmed.replacingOccurrences(of: "+", with: "%2B")
        }
        let names = Set(endpoint.parameters.map(\.name))
        for parameter in endpoint.parameters {
            check(parameter, .request) { reader in
                switch parameter.location {
                case .path: try pathValues[parameter.name].map(reader.value(of:))
                case .header: try request.header(parameter.name).map(reader.value(of:))
                case .query: try reader.value(in: query, others: names)
                case .cookie: try reader.value(in: fields(cookies.joined(separator: "&")), others: names)
                }
            }
        }
        checkBody(of: request, for: endpoint)
    }

    mutating func check(
        _ parameter: Parameter, _ direction: Validator.Direction, read: (ParameterReader) throws -> JSON?
    ) {
        // OpenAPI leaves these two to `content`.
        if parameter.location == .header, ["accept", "content-type"].contains(parameter.name.lowercased()) { return }
        let kind = [.path: "path parameter", .query: "query item"][parameter.location] ?? parameter.location.rawValue
        let root = "\(direction) \(kind) \(shortened(parameter.name))"
        let reader = ParameterReader(
            name: parameter.name, style: parameter.style, schema: parameter.schema,
            isEscaped: parameter.location != .header)
        do {
            guard let value = try read(reader) else {
                // A path that fits has all its parameters, so a missing one is the spec's own slip.
                if parameter.isRequired && parameter.location != .path {
                    breach("\(root): missing, the spec requires it", at: parameter.node)
                }
                return
            }
            guard let schema = parameter.schema, !parameter.allowsEmpty || !value.isEmptyField else { return }
            let isCookie = parameter.location == .cookie
            check(value, against: schema, direction, root: root, name: parameter.name, masksAll: isCookie)
        } catch {
            breach("\(root): \((error as? ParameterReader.Misspelled)?.cause ?? "\(error)")", at: parameter.node)
        }
    }

    private mutating func checkBody(of request: StubRequest, for endpoint: Endpoint) {
        guard !request.isBodyHidden else {
            return warn("request body: not checked, as Foundation hides it", at: endpoint.node)
        }
        guard !request.body.isEmpty else {
            if let body = endpoint.body, body.isRequired {
                breach("request body: missing, the spec requires \(body.content.typeList)", at: endpoint.node)
            }
            return
        }
        check(body: request, content: endpoint.body?.content ?? [], of: endpoint, .request)
    }

    /// Checks a response's status, headers and body. A 5xx, and a fault that sends no head, always pass.
    ///
    /// - Parameters:
    ///   - isTemplate: Whether its headers and body are still to be filled in, so that their values say nothing.
    ///   - isPartial: Whether the body is only a part, as it also is if the answer has not ended well. Its type is then
    ///     checked, and not its values.
    mutating func check(_ reply: Reply, of endpoint: Endpoint, isTemplate: Bool = false, isPartial: Bool = false) {
        guard reply.hasHead, reply.status < 500 else { return }
        let isPartial = isPartial || reply.ending != .complete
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
        // Chunks are plain text only for want of a stated type, as in a stub that breaks off in mid-JSON.
        if isPartial && reply.headers.value("Content-Type") == nil && [nil, MediaType.text].contains(reply.mediaType) {
            return
        }
        if !reply.body.isEmpty || isPartial {
            check(
                body: message, content: documented.content, of: endpoint, .response,
                readsValues: !isTemplate && !isPartial)
        } else if documented.content.contains(where: { $0.schema != nil }),
            MediaType.isJSON(reply.contentType) || documented.content.entry(for: reply.contentType ?? "") == nil
                || documented.content.allSatisfy({ $0.schema?.isNested == true })
        {
            breach("response body: missing, the spec wants \(documented.content.typeList)", at: endpoint.node)
        }
    }
}

extension JSON {
    /// Whether it is what a query item or a form field with no text is read as, for a single value or for a list.
    var isEmptyField: Bool { [.string(""), .array([]), .array([.string("")])].contains(self) }
}

extension Node {
    /// "file:line".
    var shortPlace: String { "\(printable(fileName(of: source.path))):\(source.line(at: offset))" }
}
