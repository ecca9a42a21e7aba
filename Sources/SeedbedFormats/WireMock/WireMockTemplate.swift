import SeedbedEngine

/// Turns WireMock's Handlebars into Seedbed's placeholders.
struct WireMockTemplate {
    /// The placeholder for two opening braces that are text.
    static let braces = "{{braces as=raw}}"

    private static let requestFields = [
        "url": "url.target", "path": "url.path.decoded", "method": "method", "baseUrl": "origin", "body": "body",
    ]
    /// WireMock's own helpers, with the `fnow` of some projects. Those of Handlebars also occur in other templates.
    private static let helpers = [
        "now", "fnow", "date", "dateFormat", "parseDate", "truncateDate", "assign", "val", "jsonPath", "xPath",
        "soapXPath", "parseJson", "toJson", "formatJson", "formatXml", "jsonMerge", "jsonRemove", "jsonArrayAdd",
        "random", "randomValue", "randomInt", "randomDecimal", "pickRandom", "math", "range", "array", "arrayJoin",
        "base64", "urlEncode", "formData", "regexExtract", "hostname", "systemValue", "numberFormat", "jwt", "jwks",
    ]

    private let parameters: JSON?
    /// Whether values are escaped for their place. WireMock 3 escapes none, which would break JSON.
    private let escapes: Bool
    /// What `assign` has bound, translated already.
    private var variables: [String: String] = [:]
    private var hasUUID = false

    init(parameters: JSON?, escapes: Bool) { (self.parameters, self.escapes) = (parameters, escapes) }

    /// Whether a text has a tag that only WireMock would fill, as opposed to a `{{name}}` that is meant for the app.
    static func isMeant(by text: String) -> Bool {
        guard text.hasBytes("{{") else { return false }
        let call =
            #"[~#\s]*+(?:(?:\#(helpers.joined(separator: "|")))\s++[^}]|(?:f?now|randomInt|randomDecimal)\s*+\})"#
        let field = #"(?:[^{}]{0,200}[\s(=~])?(?:request|parameters)\."#
        return text.range(of: #"\{\{(?:\#(call)|\#(field))"#, options: .regularExpression) != nil
    }

    mutating func translate(_ text: String) throws -> String {
        let bytes = Data(text.utf8)
        var output = Data()
        var position = 0
        /// The open `assign`: its variable, and where its text starts in the output.
        var assignment: (name: String, start: Int)?
        while let opening = bytes.range(ofBytes: "{{".utf8, from: position) {
            output += bytes[position..<opening.lowerBound]
            if output.last == ASCII.backslash, opening.lowerBound > position {
                output.removeLast()
                output.append(contentsOf: Self.braces.utf8)
                position = opening.upperBound
                continue
            }
            let isRaw = bytes[opening.upperBound...].first == ASCII.openBrace
            let end = bytes[opening.upperBound...].starts(with: "!--".utf8) ? "--}}" : isRaw ? "}}}" : "}}"
            guard let closing = bytes.range(ofBytes: end.utf8, from: opening.upperBound) else {
                throw SeedbedError.invalid("its template opens {{ and does not close it")
            }
            position = closing.upperBound
            let tag = String(lossy: bytes[opening.upperBound..<closing.lowerBound].dropFirst(isRaw ? 1 : 0)).trimmed
            let words = Self.words(of: tag)
            if words.count == 2, words[0] == "#assign", assignment == nil, let name = literal(words[1]) {
                assignment = (name, output.count)
            } else if tag == "/assign", let (name, start) = assignment {
                variables[name] = String(lossy: output[start...])
                output.removeSubrange(start...)
                assignment = nil
            } else if !tag.hasPrefix("!") {
                guard let text = try translate(words, form: isRaw || !escapes ? "raw" : "text") else {
                    throw unsupported("the template {{\(shortened(tag, to: 80))}}")
                }
                output.append(contentsOf: text.utf8)
            }
            guard output.count <= bytes.count * 16 + (1 << 20) else {
                throw unsupported("a template that grows this much")
            }
        }
        guard assignment == nil else { throw SeedbedError.invalid("its template does not close an assign") }
        return String(lossy: output + bytes[position...])
    }

    /// `nil` for what has no equal.
    private mutating func translate(_ words: [String], form: String) throws -> String? {
        guard let helper = words.first else { return nil }
        var arguments: [String] = []
        var options: [String: String] = [:]
        for word in words.dropFirst() {
            if case (let name, let value?) = word.cut(at: "="), name.utf8.allSatisfy(\.isLetter) {
                // A variable that is not assigned yet leaves its option out.
                let isUnassigned = value.utf8.allSatisfy(\.isLetter) && variables[value] == nil && name == "format"
                guard isUnassigned || literal(value) != nil else { return nil }
                options[name] = literal(value)
            } else {
                arguments.append(word)
            }
        }
        var field: String?
        switch helper {
        case "now", "fnow":
            field = arguments.isEmpty ? Self.date(&options) : nil
        case "jsonPath":
            guard arguments.count == 2, arguments[0] == "request.body", let path = literal(arguments[1]) else {
                return nil
            }
            guard let steps = try JSONPath(path).names, !steps.contains(where: { $0.hasBytes(".") }) else { return nil }
            field =
                (["json"] + steps).joined(separator: ".") + " default='\(options.removeValue(forKey: "default") ?? "")'"
        case "randomValue":
            // Each of Seedbed's in one response is the same.
            field = options.removeValue(forKey: "type") == "UUID" && !hasUUID ? "uuid" : nil
            hasUUID = true
        default:
            guard words.count == 1 else { return nil }
            if let text = variables[helper] ?? literal(helper) { return text }
            if Self.isUnknownVariable(helper) { return "" }
            field = Self.requestField(helper)
        }
        guard let field, options.isEmpty else { return nil }
        return field == "origin" ? "{{origin}}" : "{{\(field) as=\(form)}}"
    }

    /// Handlebars leaves such a name out.
    private static func isUnknownVariable(_ word: String) -> Bool {
        let known = helpers + ["request", "parameters", "originalRequest", "this", "else"]
        return word.utf8.first?.isLetter == true && !known.contains(word.cut(at: ".").before)
            && word.pieces(".").allSatisfy { $0.utf8.allSatisfy(\.isNameCharacter) }
    }

    private static func date(_ options: inout [String: String]) -> String? {
        if let format = options["format"] {
            // Java means something else by `u`, and by any run of `S` but three, and it has no longer names or zones.
            let parts = format.pieces("'").enumerated().map { index, part in
                index % 2 == 1 || !["ZZ", "MMMMM", "EEEEE"].contains(where: part.hasBytes)
                    ? part
                    : part.replacingOccurrences(
                        of: "(?<=Z)Z+|(?<=MMMM)M+|(?<=EEEE)E+", with: "", options: .regularExpression)
            }
            let letters = parts.enumerated().filter { $0.offset % 2 == 0 }.map(\.element).joined(separator: " ")
            let count = ["unix": "seconds", "epoch": "milliseconds"][format]
            guard count != nil || !letters.hasBytes("u") && [0, 3].contains(letters.utf8.count { $0.isOne(of: "S") })
            else { return nil }
            options["format"] = count ?? parts.joined(separator: "'")
        }
        if let offset = options["offset"] {
            let words = offset.pieces(" ").filter { !$0.isEmpty }.drop { $0.equalsIgnoringCase("now") }
            options["offset"] = words.isEmpty ? nil : words.joined(separator: " ")
        }
        if let zone = options["timezone"] {
            options["timezone"] = zoneName(zone)
            // WireMock shifts the date in UTC, so that a day is always 24 hours.
            if options["offset"] != nil { options["offsetZone"] = "UTC" }
        }
        return ["offset", "offsetZone", "format", "timezone"].reduce("now") { text, name in
            options.removeValue(forKey: name).map { "\(text) \(name)='\($0)'" } ?? text
        }
    }

    /// Foundation's name for one of Java's zones, which may be `Z` or an offset such as `+02:00` or `UTC-5`.
    private static func zoneName(_ zone: String) -> String {
        if ["Z", "UT"].contains(zone) { return "UTC" }
        guard let range = zone.range(of: #"^(UTC?|GMT)?(?=[-+][0-9:]+$)[-+]"#, options: .regularExpression) else {
            return zone
        }
        let digits = zone[range.upperBound...].filter { $0 != ":" }
        let time = (digits.count == 1 ? "0" : "") + digits + (digits.count <= 2 ? "00" : "")
        return "GMT" + String(zone[range].suffix(1)) + time
    }

    /// A value that the request lacks is empty.
    private static func requestField(_ expression: String) -> String? {
        var steps = expression.pieces(".").filter { $0 != "requestLine" }.map {
            $0.hasPrefix("[") && $0.hasSuffix("]") ? String($0.dropFirst().dropLast()) : $0
        }
        guard steps.count > 1, steps.removeFirst() == "request" else { return nil }
        if steps.count == 3, steps[2] == "0" || steps[2] == "first" { steps.removeLast() }
        guard steps.count == 2 else { return steps.count == 1 ? requestFields[steps[0]] : nil }
        switch steps[0] {
        case "query": return "query.\(steps[1]) default=''"
        case "headers": return "header.\(steps[1]) default=''"
        case "path", "pathSegments":
            return Int(steps[1]) == nil ? "path.\(steps[1])" : "url.\(steps[1]).decoded default=''"
        default: return nil
        }
    }

    /// The text of a string in quotes, of a variable that is plain text, or of a transformer's parameter.
    private func literal(_ word: String) -> String? {
        var text = variables[word]
        if word.hasPrefix("parameters.") {
            text = word.pieces(".").dropFirst().reduce(parameters) { $0?[$1] }?.scalarText
        } else if let quote = word.first, "'\"".contains(quote), word.count > 1, word.last == quote {
            text = word.dropFirst().dropLast().replacingOccurrences(of: "\\\(quote)", with: String(quote))
        }
        return text?.hasBytes("{{") == false ? text : nil
    }

    /// Splits at the spaces that are not in quotes.
    private static func words(of tag: String) -> [String] {
        var words: [[UInt8]] = [[]]
        var quote: UInt8?
        for byte in tag.utf8 {
            if byte.isSpace && quote == nil {
                words.append([])
                continue
            }
            if byte.isOne(of: "'\""), words[words.count - 1].last != ASCII.backslash {
                quote = quote == nil ? byte : quote == byte ? nil : quote
            }
            words[words.count - 1].append(byte)
        }
        return words.filter { !$0.isEmpty }.map { String(lossy: $0) }
    }
}
