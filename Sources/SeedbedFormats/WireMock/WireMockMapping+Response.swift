import SeedbedEngine

extension WireMockMapping {
    private static let bodyKeys = ["body", "jsonBody", "base64Body", "bodyFileName"]
    private static let responseKeys = Set(
        bodyKeys + [
            "status", "statusMessage", "headers", "fixedDelayMilliseconds", "delayDistribution", "chunkedDribbleDelay",
            "fault", "transformers", "transformerParameters", "fromConfiguredStub",
        ])

    /// One response, or one for each path where the request's path names the body's file.
    func responses(_ json: JSON) throws -> [(path: String?, response: StubResponse)] {
        guard json.given("proxyBaseUrl") == nil else {
            throw SeedbedError.invalid(
                "proxyBaseUrl is not supported; give the server --proxy, or a stub \"network\": true")
        }
        _ = try json.given(in: "its response", known: Self.responseKeys)
        let transformers = json.given("transformers").map { $0.elements ?? [$0] } ?? []
        if let other = transformers.first(where: { $0 != .string("response-template") }) {
            throw unsupported("the transformer \(shortened(other.compactText()))")
        }
        let isAsked = !transformers.isEmpty
        if let fault = try json.text("fault") {
            return [(nil, try Self.response(forFault: fault, delay: Self.delay(of: json)))]
        }

        let keys = Self.bodyKeys.filter { json.given($0) != nil }
        guard keys.count < 2 else { throw SeedbedError.invalid("it has both \(keys[0]) and \(keys[1])") }
        func make(_ body: Data, _ type: String?) throws -> StubResponse {
            try response(json, body: body, mediaType: type, isAsked: isAsked)
        }
        switch keys.first {
        case "body": return [(nil, try make(Data((json.text("body") ?? "").utf8), MediaType.text))]
        case "jsonBody": return [(nil, try make(Data((json["jsonBody"] ?? .null).compactText().utf8), MediaType.json))]
        case "base64Body":
            guard let data = try json.text("base64Body").flatMap(base64Decoded) else {
                throw SeedbedError.invalid("its base64Body is not base64")
            }
            return [(nil, try make(data, MediaType.binary))]
        case "bodyFileName":
            let name = try json.text("bodyFileName") ?? ""
            guard let folder else { throw SeedbedError.invalid("there is no __files folder for \(quoted(name))") }
            guard isAsked || fillsAll, name.hasBytes("{{") else {
                return [(nil, try make(folder.body(name), MediaType.forFile(name)))]
            }
            guard let end = ["{{request.url}}", "{{request.path}}"].first(where: name.hasSuffix),
                case let start = String(name.dropLast(end.count)), !start.hasBytes("{{")
            else { throw unsupported("the template in the bodyFileName \(quoted(name))") }
            return try folder.names(below: start).sorted().map {
                (WireMockFolder.url(of: $0), try make(folder.body(start + $0), MediaType.forFile($0)))
            }
        default: return [(nil, try make(Data(), nil))]
        }
    }

    /// - Parameter isAsked: Whether the mapping names the transformer that fills templates.
    private func response(_ json: JSON, body: Data, mediaType: String?, isAsked: Bool) throws -> StubResponse {
        var reply = Reply(status: try json.count("status") ?? 200, body: body, mediaType: mediaType)
        for header in try json.given("headers")?.given(in: "headers") ?? [] {
            for value in header.value.elements ?? [header.value] {
                guard let text = value.scalarText else {
                    throw SeedbedError.invalid("the header \(quoted(header.key)) must be a string")
                }
                reply.headers.append(Header(header.key, text))
            }
        }
        let isTemplate = try translateTemplates(in: &reply, of: json, isAsked: isAsked)
        reply.delay = try Self.delay(of: json)
        if let milliseconds = try json.given("chunkedDribbleDelay")?.count("totalDuration"), milliseconds > 0 {
            reply.bytesPerSecond = max(1, reply.body.count * 1000 / milliseconds)
        }
        return isTemplate ? StubResponse(reply).templated() : StubResponse(reply)
    }

    /// Returns whether the reply is now one of Seedbed's templates.
    private func translateTemplates(in reply: inout Reply, of json: JSON, isAsked: Bool) throws -> Bool {
        let parameters = json["transformerParameters"]
        let isBodyKept =
            json.given("base64Body") != nil
            || json.given("bodyFileName") != nil && parameters?.flag("disableBodyFileTemplating") == true
        let text = String(exactly: reply.body).flatMap { $0.hasBytes("{{") ? $0 : nil }
        let body = isBodyKept ? nil : text
        let sources = reply.headers.map(\.value) + [body ?? ""]
        guard isAsked || fillsAll && sources.contains(where: WireMockTemplate.isMeant(by:)) else { return false }
        func translated(_ text: String, escapes: Bool) throws -> String {
            var template = WireMockTemplate(parameters: parameters, escapes: escapes)
            return try template.translate(text)
        }
        for (index, header) in reply.headers.enumerated() where header.value.hasBytes("{{") {
            reply.headers[index].value = try translated(header.value, escapes: false)
        }
        let isJSON = MediaType.essence(reply.contentType).hasBytes("json")
        let filled = try body.map { try translated($0, escapes: isJSON) }
        let isBodyTemplate = filled?.hasBytes("{{") == true
        let isTemplate = isBodyTemplate || reply.headers.contains { $0.value.hasBytes("{{") }
        if let filled {
            reply.body = Data(filled.utf8)
            if reply.mediaType == MediaType.binary { reply.mediaType = MediaType.text }
            if isBodyTemplate && reply.contentType == MediaType.binary {
                throw unsupported("a template in a binary body")
            }
        } else if isTemplate, let text, reply.contentType != MediaType.binary {
            reply.body = Data(text.replacingOccurrences(of: "{{", with: WireMockTemplate.braces).utf8)
        }
        return isTemplate
    }

    /// A random delay is its median, so that each run is the same.
    private static func delay(of json: JSON) throws -> Double {
        var milliseconds = try json.count("fixedDelayMilliseconds") ?? 0
        if let random = json.given("delayDistribution") {
            switch try random.text("type") {
            case "uniform": milliseconds += try ((random.count("lower") ?? 0) + (random.count("upper") ?? 0)) / 2
            case "lognormal": milliseconds += try random.count("median") ?? 0
            case "fixed": milliseconds += try random.count("milliseconds") ?? 0
            case let type: throw unsupported("the delayDistribution \(quoted(type ?? ""))")
            }
        }
        return Double(milliseconds) / 1000
    }

    private static func response(forFault fault: String, delay: Double) throws -> StubResponse {
        var response: StubResponse
        switch fault {
        case "EMPTY_RESPONSE", "CONNECTION_RESET_BY_PEER": response = .error(.networkConnectionLost)
        case "MALFORMED_RESPONSE_CHUNK", "RANDOM_DATA_THEN_CLOSE": response = .error(.cannotParseResponse)
        default: throw unsupported("the fault \(quoted(fault))")
        }
        response.reply.delay = delay
        return response
    }
}
