import SeedbedEngine

/// A cassette of Venmo's DVR.
struct DVRFormat: StubFormat {
    let name = "a DVR cassette"

    func recognizes(_ input: StubInput) -> Bool {
        input.firstKey(among: ["interactions", "openapi", "swagger"]) == "interactions"
    }

    func stubs(in input: StubInput) throws -> Stubs {
        var stubs = try capture(in: input) { _ in true }?.stubs(named: input.name) ?? Stubs()
        stubs.unmatched = .fail
        return stubs
    }

    func capture(in input: StubInput, keeps: (String) -> Bool) throws -> Capture? {
        let text = try utf8Text(of: input.data, name: input.name)
        let cassette = try JSONReader.read(text, name: printable(input.name), lenient: true) { try $0.tree() }
        guard let interactions = cassette["interactions"]?.elements else {
            throw SeedbedError.invalid("\(input.name): a DVR cassette's \"interactions\" must be a list")
        }
        if interactions.first?["request"]?["uri"] != nil { throw OtherToolFormat.vcr.refusal(of: input) }
        var capture = Capture()
        for (index, interaction) in interactions.enumerated() {
            let sent = interaction["request"]
            var request = StubRequest(method: sent?["method"]?.string?.trimmed ?? "", url: sent?["url"]?.string ?? "")
            guard keeps(request.url) else { continue }
            do {
                guard !request.method.isEmpty else { throw SeedbedError.invalid("it has no method") }
                request.headers = try Self.headers(of: sent).joined
                request.body = try Self.body(of: sent)
                _ = try RequestPattern(method: request.method, url: URLPattern.literal(request.url), source: .named(""))
                    .compiled()
                let answer = interaction["response"]
                guard let status = try answer?.count("status") else { throw SeedbedError.invalid("it has no status") }
                let reply = try Reply(
                    status: status, headers: Self.headers(of: answer).splittingCookies, body: Self.body(of: answer))
                try reply.validate()
                let seconds = min(max(interaction["recorded_at"]?.numeric ?? 0, 0), 1e10)
                capture.exchanges.append(
                    Exchange(request, reply, number: index + 1, date: Date(timeIntervalSince1970: seconds)))
            } catch {
                capture.skipped.append(request)
                capture.warnings.append("interaction \(index + 1) (\(request)): skipped: \(error)")
            }
        }
        return capture
    }

    private static func headers(of message: JSON?) throws -> [Header] {
        guard let headers = message?.given("headers") else { return [] }
        return try headers.given(in: "headers").map { Header($0.key, try headers.text($0.key) ?? "") }.sorted {
            $0.name < $1.name
        }
    }

    /// DVR picks a body's spelling by the start of a header that is written exactly `Content-Type`.
    private static func body(of message: JSON?) throws -> Data {
        guard let body = message?.given("body") else { return Data() }
        let type = message?["headers"]?["Content-Type"]?.string ?? ""
        guard let text = body.string, !type.hasPrefix(MediaType.json) else { return Data(body.compactText().utf8) }
        guard let data = type.hasPrefix("text/") ? Data(text.utf8) : base64Decoded(text) else {
            throw SeedbedError.invalid("a body that is neither text nor JSON must be base64")
        }
        return data
    }
}
