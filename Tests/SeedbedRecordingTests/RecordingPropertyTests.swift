import SeedbedTesting
import TestSupport

/// Generated traffic, in which ordinary data stands under names that sound secret, and secrets are echoed.
struct RecordingPropertyTests {
    private struct Generator {
        var random: SeededRandom
        var secrets: [String] = []

        mutating func token() -> String {
            random.text(of: "ABCDEFGHKLMNPRSTabcdefghkmnprst23456789".map(String.init), count: 14...24) + "7q2W"
        }

        mutating func ordinary() -> (name: String, value: String) {
            let word = random.pick(["created_at", "SHOP-1042", "photos/cat.jpg", "Europe/Lisbon", "morning"])
            return random.pick([
                (random.pick(["key", "sort_key", "code", "session", "auth", "title"]), word),
                (random.pick(["total_tokens", "token_count", "password_length"]), String(random.number(0...999_999))),
                (random.pick(["page_token", "next_cursor", "public_key", "id"]), token()),
                (random.pick(["token_endpoint", "auth_url"]), "https://a.test/oauth/token"),
            ])
        }

        mutating func document(_ pairs: [(name: String, value: String)]) -> (text: String, type: String) {
            let (item, separator, frame, type) = random.pick(Self.formats)
            let items = pairs.map { name, value in
                let spelled = type == MediaType.form ? percentEncoded(value) : value
                return item.replacingOccurrences(of: "¶", with: name).replacingOccurrences(of: "§", with: spelled)
            }
            return (frame.replacingOccurrences(of: "…", with: items.joined(separator: separator)), type)
        }

        /// In an item, `¶` is the name and `§` the value.
        private static let formats: [(item: String, separator: String, frame: String, type: String)] = [
            (#"{"¶":"§"}"#, ",", "[…]", MediaType.json), (#"{"value":"§","name":"¶"}"#, ",", "[…]", MediaType.json),
            ("¶=§", "&", "…", MediaType.form), ("<¶>§</¶>", "", "<r>…</r>", "application/xml"),
            (#"<input value="§" name="¶">"#, "", "…", "text/html"), ("¶: §", "\n", "…", "application/yaml"),
            (#"data: {"¶":"§"}"#, "\n\n", "…", "text/event-stream"),
        ]

        /// A call that differs from those of all other numbers in one way or another, and holds no secret.
        mutating func ordinaryCall(_ number: Int) -> Call {
            let (text, type) = document((0..<random.number(1...4)).map { _ in ordinary() } + [("n", "\(number)")])
            var call = random.pick([
                Call("GET /items?page_token=\(token())"), Call("GET /feed?_=\(1_772_359_200_000 + number)"),
                Call("GET /shops/\(String(format: "%08x", number))-5f3a-4c7e-9a21-7d4e8f6b2c10"),
                Call("POST /notes", body: #"{"at":"2026-03-01T10:00:00.\#(number)Z"}"#),
                Call("POST /notes", body: "n=\(number)", headers: Call.form),
                Call("GET /clip", headers: ["Range": "bytes=\(number)-"], status: 206),
                Call("GET /hello", headers: ["X-Tenant": "t\(number)"], answerHeaders: ["Vary": "X-Tenant"]),
            ])
            call.answer = text
            call.answerHeaders["Content-Type"] = type
            return call
        }

        /// One call that names a secret, and one that only repeats it.
        mutating func secretCalls() -> [Call] {
            let secret = token()
            secrets.append(secret)
            let name = random.pick(["password", "access_token", "key", "sid", "client_secret", "code"])
            let (text, type) = document([ordinary(), (name, secret)])
            let (echo, echoType) = document([("note", secret), ordinary()])
            let named = random.pick([
                Call("GET /s", text, type: type), Call("POST /s", body: text, headers: ["Content-Type": type]),
                Call("GET /s?\(name)=\(secret)"), Call("GET /s", headers: ["Authorization": "Bearer \(secret)"]),
                Call("GET /s", headers: ["Cookie": "a=\(secret)"]),
            ])
            return [named, random.pick([Call("GET /e", echo, type: echoType), Call("GET /e/\(secret)")])]
        }
    }

    @Test(arguments: 1...8 as ClosedRange<UInt64>)
    func secretsGoAndAllElseReplaysInAnyOrder(seed: UInt64) async throws {
        var generator = Generator(random: SeededRandom(seed: seed))
        let ordinary = (0..<30).map { generator.ordinaryCall($0) }
        let traffic = ordinary + (0..<15).flatMap { _ in generator.secretCalls() }
        let scratch = try Scratch()
        try scratch.imported(traffic.shuffled(using: &generator.random))

        let written = try scratch.everythingWritten
        #expect(generator.secrets.filter(written.contains) == [])
        let asked = ordinary.shuffled(using: &generator.random)
        #expect(try await scratch.replay(asked) == asked.map(\.outcome))
    }
}
