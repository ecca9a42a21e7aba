import SeedbedEngine
import SeedbedIO

/// The text of one request in a transcript.
struct TranscriptEntry {
    /// A server also sees these, which a session adds by itself, differently on each platform.
    private static let sessionHeaders = wordSet("user-agent accept-encoding accept-language")
    /// A header with one of these in its name traces a request, and is new for each.
    private static let tracingWords = wordSet("trace traceparent tracestate span baggage correlation idempotency")
    /// A longer file in an upload is shown by its checksum.
    private static let longestFile = 4 << 10

    private let shown: ShownRequest
    private let messages: [SocketMessage]
    private let authorization: String
    private let index: Int
    private let steady: SteadyTraffic
    private let isAtServer: Bool

    /// - Parameters:
    ///   - sent: The entry's request before it was redacted.
    ///   - index: The entry's place in `steady`.
    init(_ entry: JournalEntry, sent: StubRequest, at index: Int, in steady: SteadyTraffic, isAtServer: Bool) {
        authorization = sent.header("Authorization") ?? ""
        shown = ShownRequest(entry)
        messages = entry.messages.filter(\.isFromApp).map(\.message)
        self.index = index
        self.steady = steady
        self.isAtServer = isAtServer
    }

    var text: String {
        let sections = [bodyLines] + messages.map { ["Message:"] + Self.indented(lines(of: $0.data, named: "")) }
        let rest = headerLines + sections.filter { !$0.isEmpty }.flatMap { [""] + $0 }
        return (["\(shown.request.method) \(url)"] + Self.indented(rest)).map { printable($0) }.joined(separator: "\n")
    }

    private static func indented(_ lines: [String]) -> [String] { lines.map { $0.isEmpty ? "" : "  " + $0 } }

    // MARK: The URL and the headers

    /// A server's port is new on each run, so there the URL starts with its path.
    private var url: String {
        let (base, query) = shown.url.cut(at: "?")
        let (origin, path) = NormalURL.split(url: base)
        let segments = path.pieces("/").map { escapedValue($0, named: "") }
        let start = isAtServer ? "" : origin.hasBytes("@") ? value(origin, named: "") : origin
        return start + segments.joined(separator: "/")
            + (query.map { "?" + items(of: $0).joined(separator: "&") } ?? "")
    }

    /// The items of a query or a form, sorted by name. An app often makes them from a dictionary, which has no order.
    private func items(of text: String) -> [String] {
        text.pieces("&").map { $0.cut(at: "=") }.sorted { $0.before < $1.before }.map { name, value in
            guard let value else { return escapedValue(name, named: "") }
            return name + "=" + escapedValue(value, named: String(lossy: percentDecoded(name)))
        }
    }

    /// A value as it was sent, unless some of it is fresh. A time still shows a raw plus, which a server reads as a space.
    private func escapedValue(_ sent: String, named name: String) -> String {
        let hasPlus = sent.hasBytes("+")
        let text = steady.text(String(lossy: percentDecoded(sent)), named: name, at: index) { fixed in
            hasPlus ? fixed.pieces("+").map { percentEncoded($0) }.joined(separator: "+") : percentEncoded(fixed)
        }
        return text == "<time>" && hasPlus ? "<time with a raw +>" : text ?? sent
    }

    private var headerLines: [String] {
        shown.headers.compactMap { header in
            let isSessions = Self.sessionHeaders.contains(header.name.lowercased()) || header.value == "*/*"
            return isAtServer && isSessions ? nil : "\(header.name): \(value(of: header))".trimmed
        }
    }

    private func value(of header: Header) -> String {
        if header.isNamed("Content-Type"), let boundary = MediaType.parameter("boundary", in: header.value) {
            return header.value.replacingOccurrences(of: boundary, with: "<boundary>")
        }
        if header.isNamed("Authorization"), Placeholder.occurs(in: header.value), !steady.isIgnored(header.name) {
            return Self.shape(ofCredential: authorization)
        }
        let name = FieldName(header.name)
        let isTracing = name.words.contains(where: Self.tracingWords.contains) || name.joined.hasSuffix("requestid")
        if isTracing || header.isNamed("Sec-WebSocket-Key"), UUID(uuidString: header.value) == nil { return "<nonce>" }
        return value(header.value, named: header.name)
    }

    /// The credential with all that is no secret, so that `Bearer nil` and a lacking or doubled scheme show.
    private static func shape(ofCredential text: String) -> String {
        var words: [String] = []
        for word in text.pieces(" ") {
            let isPlain = Redactor.schemes.contains(word.lowercased()) || ["", "nil", "null", "(null)"].contains(word)
            let shown = isPlain ? word : word.hasPrefix("Optional(") ? "Optional(<secret>)" : "<secret>"
            if isPlain || shown != words.last { words.append(shown) }
        }
        return words.joined(separator: " ")
    }

    private func value(_ text: String, named name: String) -> String {
        steady.text(text, named: name, at: index) ?? text
    }

    // MARK: The body

    private var bodyLines: [String] {
        if let reason = shown.reasonForNoBody { return ["<left out, as \(reason)>"] }
        let request = shown.request.decompressed
        let parts = request.parts
        guard parts.isEmpty else { return parts.sorted { $0.name < $1.name }.flatMap(lines) }
        // A session calls any body a form unless the app has named its type.
        if MediaType.essence(request.header("Content-Type")) == MediaType.form, JSON(parsing: request.body) == nil,
            let form = String(exactly: request.body), !form.isEmpty, !form.utf8.contains(where: \.isControl)
        {
            return items(of: form)
        }
        return lines(of: request.body, named: "")
    }

    private func lines(of part: StubRequest.Part) -> [String] {
        let facts = [part.fileName.map { quoted(value($0, named: "filename")) }, part.mediaType].compactMap { $0 }
        let heading = "Part \(quoted(part.name))" + facts.map { ", " + $0 }.joined() + ":"
        let isLong = part.fileName != nil && part.data.count > Self.longestFile && !steady.isIgnored(part.name)
        return [heading]
            + Self.indented(isLong ? [Self.summary(of: part.data)] : lines(of: part.data, named: part.name))
    }

    private func lines(of data: Data, named name: String) -> [String] {
        guard !data.isEmpty else { return [] }
        guard !steady.isIgnored(name) else { return ["<ignored>"] }
        if let json = JSON(parsing: data) { return String(lossy: steadied(json, named: name).indented()).pieces("\n") }
        guard let text = data.plainText else { return [Self.summary(of: data)] }
        let boundary = MediaType.parameter("boundary", in: shown.request.header("Content-Type") ?? "")
        let marked = boundary.map { text.replacingOccurrences(of: $0, with: "<boundary>") } ?? text
        return value(marked, named: name).pieces("\n")
    }

    private static func summary(of data: Data) -> String {
        "<\(counted(data.count, "byte")), checksum \(data.checksum)>"
    }

    /// A placeholder for a number has no quotes, so that the type still shows.
    private func steadied(_ json: JSON, named name: String) -> JSON {
        switch json {
        case .string(let text): return .string(value(text, named: name))
        case .number(let text): return .number(value(text, named: name))
        case _ where steady.isIgnored(name): return .number("<ignored>")
        case .array(let elements): return .array(elements.map { steadied($0, named: name) })
        case .object(let members):
            let shown = members.map { JSON.Member(value($0.key, named: ""), steadied($0.value, named: $0.key)) }
            return .object(shown.sorted { $0.key < $1.key })
        case .null, .bool: return json
        }
    }
}
