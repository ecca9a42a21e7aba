#if HAS_ENGINE
/// The value of a route's variable.
package enum SeedValue {
    /// Starts a list of stubs in the stub file's spelling.
    package static let stubsMark = "seedbed:1 "
    /// Starts `FIRST COUNT`, the numbers of the `SEEDBED_PART_` variables that together hold the value.
    package static let partsMark = "seedbed-parts:1 "

    /// A status, a body, or both. White space around the status, or before a data URL, changes nothing.
    package static func reply(from value: String) throws -> Reply {
        var reply = Reply()
        var body = value
        let start = withoutLeadingSpace(value).unicodeScalars
        let (digits, rest) = (String(start.prefix(3)), start.dropFirst(3))
        if digits.utf8.count == 3, digits.utf8.allSatisfy(\.isDigit), rest.first.map(isBlank) ?? true {
            reply.status = Int(digits) ?? 0
            try Reply.validate(status: reply.status)
            body = String(rest.dropFirst(rest.starts(with: "\r\n".unicodeScalars) ? 2 : 1))
            // A space with nothing after it is what "500 $(cat missing)" leaves.
            if rest.allSatisfy(isBlank), rest.first != " " || !reply.hasBody(method: "GET") { return reply }
        }
        let text = withoutLeadingSpace(body)
        guard let first = text.utf8.first else {
            throw SeedbedError.invalid(
                "the \(value.isEmpty ? "value" : "body") is empty, as after a failed $(cat …); "
                    + "for no body, give a status alone"
            )
        }
        let typed = Data(body.utf8)
        if text.utf8.starts(with: "data:".utf8) {
            try readDataURL(text, into: &reply)
        } else if first == ASCII.openBrace || first == ASCII.openBracket || first == ASCII.quote || JSON.isValid(typed)
        {
            reply.setBody(typed, mediaType: MediaType.json)
        } else if let data = [Data(percentDecoded(body)), base64Decoded(body) ?? Data()].first(where: JSON.isValid) {
            reply.setBody(data, mediaType: MediaType.json)
        } else if text.hasPrefix("seedbed") {
            throw SeedbedError.invalid(
                "the value is in a format that this release does not read; update Seedbed in the app")
        } else {
            throw SeedbedError.invalid(
                "the body is not JSON as typed, percent-encoded or in base64; for other text, write data:text/plain,…")
        }
        return reply
    }

    private static func withoutLeadingSpace(_ text: String) -> String {
        text.unicodeScalars.first.map(isBlank) == true ? String(text.unicodeScalars.drop(while: isBlank)) : text
    }

    /// White space, or the byte order mark that an editor puts first in a file.
    private static func isBlank(_ scalar: Unicode.Scalar) -> Bool {
        scalar.properties.isWhitespace || scalar == "\u{FEFF}"
    }

    /// RFC 2397.
    private static func readDataURL(_ url: String, into reply: inout Reply) throws {
        guard case (let head, let payload?) = url.cut(at: ",") else {
            throw SeedbedError.invalid("the data URL has no comma; write data:TYPE,TEXT or data:TYPE;base64,BASE64")
        }
        var parameters = String(lossy: head.utf8.dropFirst(5)).pieces(";")
        var body = Data(percentDecoded(payload))
        if parameters.count > 1, parameters.last?.trimmed.lowercased() == "base64" {
            parameters.removeLast()
            guard let decoded = base64Decoded(String(lossy: body)) else {
                throw SeedbedError.invalid("the data URL says base64, but what follows the comma is not base64")
            }
            body = decoded
        }
        if parameters[0].isEmpty { parameters[0] = parameters.count > 1 ? "text/plain" : "text/plain;charset=US-ASCII" }
        let type = String(lossy: percentDecoded(parameters.joined(separator: ";")))
        try Header("Content-Type", type).validate()
        guard parameters[0].contains("/") else { throw SeedbedError.invalid("the data URL's media type has no \"/\"") }
        reply.setBody(body, mediaType: type)
    }

    /// The value, put together again if it was split.
    static func joined(_ value: String, environment: [String: String]) throws -> String {
        let text = withoutLeadingSpace(value)
        guard text.utf8.starts(with: partsMark.utf8) else { return value }
        let numbers = text.trimmed.pieces(" ").dropFirst().map { UInt16($0).map(Int.init) }
        guard numbers.count == 2, let first = numbers[0], let count = numbers[1] else {
            throw SeedbedError.invalid("the list of the value's parts is damaged")
        }
        return try (first..<first + count).map { number in
            guard let part = environment[Setting.partPrefix + String(number)] else {
                throw SeedbedError.invalid("its part \(Setting.partPrefix)\(number) is missing; pass on all variables")
            }
            return part
        }.joined()
    }

    /// The stubs of a value that says more than a status and a body, or `nil` for a plain value.
    static func stubs(from value: String, route: RequestPattern) throws -> [(order: Int, stub: Stub)]? {
        let text = withoutLeadingSpace(value)
        guard text.utf8.starts(with: stubsMark.utf8) else { return nil }
        return try JSONReader.read(Data(text.utf8).dropFirst(stubsMark.utf8.count), name: "value") { json in
            let reader = StubReader(json, sourceName: route.sourceText, folder: ".")
            var stubs: [(order: Int, stub: Stub)] = []
            try json.array { stubs.append(try reader.orderedStub(route: route)) }
            guard !stubs.isEmpty else { throw SeedbedError.invalid("the value holds no stub") }
            return stubs
        }
    }

    /// Whether a value may hold a stub with conditions. It is not parsed: only such a stub has the key `request`.
    static func mayHaveConditions(_ value: String) -> Bool {
        let text = withoutLeadingSpace(value)
        return text.hasPrefix(partsMark) || text.hasPrefix(stubsMark) && strstr(text, "\"request\"") != nil
    }

    /// Whether a value is the rest of a name that was cut at its `=`, followed by the real value.
    ///
    /// - Parameter isItemOpen: Whether the name ends in a query item that has no value.
    static func startsWithRestOfName(_ value: String, isItemOpen: Bool) -> Bool {
        guard let first = withoutLeadingSpace(value).utf8.first else { return false }
        if first == ASCII.openBrace || first == ASCII.openBracket || first == ASCII.quote {
            // Such a body is served as typed, so only clear evidence counts: `"a"={…}` after `?q`.
            guard isItemOpen, let rest = value.cut(at: "=").after else { return false }
            return !JSON.isValid(Data(value.utf8)) && (try? reply(from: rest)) != nil
        }
        guard !withoutLeadingSpace(value).utf8.starts(with: "seedbed".utf8), let rest = value.cut(at: "=").after else {
            return false
        }
        return (isItemOpen || rest.utf8.contains { $0 != ASCII.equals }) && (try? reply(from: value)) == nil
    }
}
#endif
