import SeedbedTesting
import TestSupport

/// What a spec check must not let pass.
struct UndecidedTests {
    @Test(arguments: [
        ("{$ref: '#/components/schemas/Gone'}", "{}"), ("{not: {$ref: '#/components/schemas/Gone'}}", "{}"),
        ("{properties: {a: {$ref: 'gone.yaml'}}}", #"{"a": 1}"#), ("string", "1"), ("{type: strng}", "1"),
        ("{pattern: '('}", #""a""#), ("{required: id}", "{}"), ("{items: [{type: string}]}", "[1]"),
        ("{$dynamicRef: '#a'}", "1"),
    ])
    func aSchemaThatCannotBeReadPassesNothing(schema: String, body: String) throws {
        let breaches = try spec(answering: schema).breaches(.get("/a").json(body))
        #expect(breaches?.map { $0.hasPrefix("response body $ cannot be checked: ") } == [true])
    }

    @Test(arguments: [
        ("{properties: {a: {$ref: 'gone.yaml'}}}", #"{"b": 1}"#), ("{type: string, required: true}", #""a""#),
        ("{type: string, note: hello}", #""a""#), ("{anyOf: [{format: date}, {format: uuid}, {}]}", #""a""#),
        ("{oneOf: [{format: date-time}, {format: date}]}", #""2024-01-15""#), ("{format: own}", #""a""#),
    ])
    func whatDoesNotBearOnTheValueIsNoBreach(schema: String, body: String) throws {
        #expect(try spec(answering: schema).breaches(.get("/a").json(body)) == [])
    }

    @Test(arguments: [
        ("date-time", "2024-02-29T09:30:00.5+01:00", ["yesterday", "2024-01-15T09:30:00", "2023-02-29T09:30:00Z"]),
        ("date", "2000-02-29", ["1900-02-29", "2024-04-31", "2024-1-5", "2024-01-15T09:30:00Z"]),
        ("time", "23:59:60Z", ["noon", "24:00:00Z", "09:30:61Z", "09:30:00+25:00"]),
        ("duration", "P1DT2H0.5S", ["P", "PT", "P1DT", "5 minutes"]),
        ("uuid", "00000000-0000-4000-8000-00000000000A", ["1", ""]),
        ("email", "ann@example.com", ["ann"]), ("uri", "https://example.com/a", ["", "example.com", "https://a b"]),
        ("url", "https://example.com/a", ["a"]), ("uri-reference", "/a?b", ["a b"]),
        ("hostname", "a-1.example.com", ["-a.com", "a b"]), ("ipv4", "192.0.2.255", ["192.0.2.256", "1.2.3"]),
        ("ipv6", "2001:db8::1", ["2001:::1", "a"]), ("byte", "YQ==", ["YQ", "a b"]),
        ("int64", "-9007199254740993", ["one", "9223372036854775808"]), ("decimal", "1.50", ["1,50"]),
    ])
    func aTextMustFitItsFormat(format: String, right: String, wrong: [String]) throws {
        let api = try spec(answering: "{type: string, format: \(format)}")
        #expect(try api.breaches(.get("/a").json("\"\(right)\"")) == [])
        for text in wrong {
            let breaches = try api.breaches(.get("/a").json("\"\(text)\""))
            #expect(breaches?.map { $0.hasSuffix(", the spec wants the format \(format)") } == [true], "\(text)")
        }
        for stub in try Stubs(openAPI: api).all { #expect(try api.breaches(stub) == []) }
    }

    @Test(arguments: [
        ("int32", "2147483647", "2147483648"), ("int64", "1e3", "1.5"), ("uint8", "255", "256"),
        ("uint64", "18446744073709551615", "-1"), ("float", "1.5", "1e39"),
    ])
    func aNumberMustFitItsFormat(format: String, right: String, wrong: String) throws {
        let api = try spec(answering: "{type: number, format: \(format)}")
        #expect(try [right, wrong].map { try api.breaches(.get("/a").json($0))?.count } == [0, 1])
    }

    @Test func stubsThatAreAllForOtherHostsFailTheTest() async throws {
        let stubs = Stubs([.get("https://staging.test/v1/posts").json("{}")]).checked(against: try spec(blog))
        let failures = try await CaughtFailures.of {
            try await withStubs(stubs) { _ in _ = await Config.urlSession.fetch("https://staging.test/v1/posts") }
            try withStubs(stubs) { network in _ = try network.stub(.get("/v1/posts").json("[]")) }
            try await withStubs(stubs) { _ in
                try await withStubs([.get("/v1/posts").json("[]")]) { _ in
                    _ = await Config.urlSession.fetch("https://api.test/v1/posts")
                }
            }
        }
        #expect(
            failures.map(\.message) == [
                "Nothing was checked against api.yaml: it is for https://api.test/v1, and the stubs are for "
                    + "https://staging.test. Give the right base URL with servers: or --spec-server."
            ])
    }
}
