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
        let fills = fillsAll || !transformers.isEmpty
        if let fault = try json.text("fault") {
            return [(nil, try Self.response(forFault: fault, delay: Self.delay(of: json)))]
        }

        let keys = Self.bodyKeys.filter { json.given($0) != nil }
        guard keys.count < 2 else { throw SeedbedError.invalid("it has both \(keys[0]) and \(keys[1])") }
        func make(_ body: Data, _ type: String?) throws -> StubResponse {
            try Self.response(json, body: body, mediaType: type, fills: fills)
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
            guard fills, name.hasBytes("{{") else {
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

    private static func response(_ json: JSON, body: Data, mediaType: String?, fills: Bool) throws -> StubResponse {
        var reply = Reply(status: try json.count("status") ?? 200, body: body, mediaType: mediaType)
        var isTemplate = false
        func translated(_ text: String, isHeader: Bool) throws -> String {
            guard fills, text.hasBytes("{{") else { return text }
            var template = WireMockTemplate(parameters: json["transformerParameters"], isHeader: isHeader)
            let result = try template.translate(text)
            isTemplate = isTemplate || result.hasBytes("{{")
            return result
        }
        for header in try json.given("headers")?.given(in: "headers") ?? [] {
            for value in header.value.elements ?? [header.value] {
                guard let text = value.scalarText else {
                    throw SeedbedError.invalid("the header \(quoted(header.key)) must be a string")
                }
                reply.headers.append(Header(header.key, try translated(text, isHeader: true)))
            }
        }
        if fills, json.given("base64Body") == nil, let text = String(exactly: body), text.hasBytes("{{") {
            reply.body = Data(try translated(text, isHeader: false).utf8)
            if mediaType == MediaType.binary { reply.mediaType = MediaType.text }
            if isTemplate && reply.contentType == MediaType.binary { throw unsupported("a template in a binary body") }
        }
        reply.delay = try delay(of: json)
        if let milliseconds = try json.given("chunkedDribbleDelay")?.count("totalDuration"), milliseconds > 0 {
            reply.bytesPerSecond = max(1, reply.body.count * 1000 / milliseconds)
        }
        return isTemplate ? StubResponse(reply).templated() : StubResponse(reply)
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
