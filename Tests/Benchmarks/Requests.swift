import SeedbedHost
import TestSupport

/// The least that a stub can do: answer every request with the same bytes.
private final class BareStub: URLProtocol {
    private static let body = Data(kilobyte.utf8)

    override class func canInit(with request: URLRequest) -> Bool { true }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
    override func stopLoading() {}

    override func startLoading() {
        let headers = ["Content-Type": "application/json", "Content-Length": "1024"]
        let response = HTTPURLResponse(
            url: request.url!, statusCode: 200, httpVersion: "HTTP/1.1", headerFields: headers)!
        client?.urlProtocol(self, didReceive: response, cacheStoragePolicy: .notAllowed)
        client?.urlProtocol(self, didLoad: Self.body)
        client?.urlProtocolDidFinishLoading(self)
    }
}

/// The time of one awaited request for 1 KB, on each path.
enum Requests {
    private static let batch = 500
    private static let rounds = Report.isRelease ? 41 : 15

    static func run() async throws {
        let answer = Data(
            "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 1024\r\n\r\n\(kilobyte)".utf8)
        let server = try RealServer(keepsRequests: false) { _, socket in socket.write(answer) }
        // With many routes, the requests are spread over all of them.
        func requests(routes: Int) -> [URLRequest] {
            (0..<batch).map { URLRequest(url: server.url("/r\(10_000 + $0 * 19 % routes)/posts/7")) }
        }
        let same = requests(routes: 1)

        // This comes first: once a scope has been opened, Config no longer hands out the real session.
        let unflagged = try await Rounds(
            rounds,
            [
                ("real", { try await time(same) { URLSession.shared } }),
                ("real again", { try await time(same) { URLSession.shared } }),
                ("config", { try await time(same) { Config.urlSession } }),
            ])
        try require(
            Config.urlSession as? URLSession === URLSession.shared,
            "Without the flag, the session must be the real one.")

        DemoSwitch.prepare()
        let switchable = URLSession(configuration: Config.sessionConfiguration(.ephemeral))
        let plain = URLSession(configuration: .ephemeral)
        let prepared = try await Rounds(
            rounds / 2,
            [
                ("real", { try await time(same) { URLSession.shared } }),
                ("direct", { try await time(same) { Config.urlSession } }),
                ("real concrete", { try await time(same) { plain } }),
                ("concrete", { try await time(same) { switchable } }),
            ])

        let configuration = URLSessionConfiguration.ephemeral
        configuration.protocolClasses = [BareStub.self]
        // Seedbed takes a session's cache away, so the baseline must not pay for one either.
        configuration.urlCache = nil
        let (bare, real) = (URLSession(configuration: configuration), URLSession(configuration: .ephemeral))
        let live = try LiveServer(stubs(1, last: "7", origin: server.origin))
        let liveApp = Launch(seeds: live.variables)
        let seededApp = Launch(seeds: try SeedEncoder.variables(for: stubs(1, last: "7", origin: server.origin)))
        // These come before the scopes too, as a launched app has none.
        let launched = try await Rounds(
            rounds,
            [
                ("bare", { try await time(same) { bare } }), ("http", { try await time(same) { real } }),
                ("live", { try await time(same) { liveApp.session(through: .direct) } }),
                ("seeded", { try await time(same) { seededApp.session(through: .direct) } }),
            ])
        var subjects: [(name: String, time: () async throws -> Double)] = [("bare", { try await time(same) { bare } })]
        for (routes, last) in [(1, "7"), (10_000, "7"), (1, "{id}"), (10_000, "{id}")] {
            let scope = try StubScope(
                stubs(routes, last: last, origin: server.origin), reach: .task, site: CallSite(#filePath, #line)
            ).scope
            let (spread, concrete) = (
                requests(routes: routes), URLSession(configuration: Config.sessionConfiguration(.ephemeral))
            )
            subjects += [
                (
                    "direct \(routes) \(last)",
                    { try await Scope.$current.withValue(scope) { try await time(spread) { Config.urlSession } } }
                ),
                (
                    "concrete \(routes) \(last)",
                    { try await Scope.$current.withValue(scope) { try await time(spread) { concrete } } }
                ),
            ]
        }
        let single = try StubScope(
            stubs(1, last: "7", origin: server.origin), reach: .task, site: CallSite(#filePath, #line)
        ).scope
        // A URL that was never asked for, whose response cannot be one that was made before.
        let scope = try StubScope(
            stubs(1, last: "{id}", origin: server.origin), reach: .task, site: CallSite(#filePath, #line)
        ).scope
        let (concrete, count) = (URLSession(configuration: Config.sessionConfiguration(.ephemeral)), Locked(0))
        func fresh() -> [URLRequest] {
            (0..<batch).map { _ in URLRequest(url: server.url("/r10000/posts/\(count.increment())")) }
        }
        subjects += [
            ("bare handler", { try await timeByHandler(same) { bare } }),
            (
                "direct handler",
                { try await Scope.$current.withValue(single) { try await timeByHandler(same) { Config.urlSession } } }
            ),
            ("bare new", { try await time(fresh()) { bare } }),
            (
                "direct new",
                { try await Scope.$current.withValue(scope) { try await time(fresh()) { Config.urlSession } } }
            ),
            ("concrete new", { try await Scope.$current.withValue(scope) { try await time(fresh()) { concrete } } }),
        ]
        let result = try await Rounds(rounds, subjects)

        func row(
            _ what: String, _ name: String, to baseline: String, in rounds: Rounds = result, atMost: Double? = nil
        ) {
            let ratio = rounds.ratio(name, to: baseline)
            Report.row(
                what, "\(fixed(rounds.median(name) * 1e6, 1)) µs, \(fixed(ratio)) × \(baseline)", ratio, atMost: atMost)
        }
        row("Baseline: a bare URLProtocol stub", "bare", to: "bare")
        row("Baseline: loopback HTTP", "http", to: "bare", in: launched)
        row("Config.urlSession, in a scope", "direct 1 7", to: "bare", atMost: Limit.overBareStub)
        row("Config.urlSession, from seeds", "seeded", to: "bare", in: launched, atMost: Limit.overBareStub)
        row("A concrete URLSession", "concrete 1 7", to: "bare", atMost: Limit.overBareStub)
        row("Config.urlSession, 10,000 stubs", "direct 10000 7", to: "bare", atMost: Limit.overBareStub)
        row("A concrete URLSession, 10,000 stubs", "concrete 10000 7", to: "bare", atMost: Limit.overBareStub)
        for door in ClientDoor.allCases {
            row("A URL's first request, \(door)", "\(door) new", to: "bare new", atMost: Limit.overBareStub)
        }
        for door in ClientDoor.allCases {
            row("10,000 exact routes, \(door)", "\(door) 10000 7", to: "\(door) 1 7", atMost: Limit.sameCost)
            row("10,000 routes with {id}, \(door)", "\(door) 10000 {id}", to: "\(door) 1 {id}", atMost: Limit.sameCost)
        }
        row(
            "Config.urlSession, by completion handler", "direct handler", to: "bare handler", atMost: Limit.overBareStub
        )
        row("Config.urlSession, prepared for a demo", "direct", to: "real", in: prepared, atMost: Limit.sameCost)
        row(
            "A concrete URLSession, prepared for a demo", "concrete", to: "real concrete", in: prepared,
            atMost: Limit.sameCost)
        row("A live request", "live", to: "http", in: launched, atMost: 1)
        row("Config.urlSession without the flag", "config", to: "real", in: unflagged, atMost: Limit.sameCost)
        row("Noise: the real session against itself", "real again", to: "real", in: unflagged)
        withExtendedLifetime((server, plain, switchable)) {}
    }

    private static func stubs(_ count: Int, last: String, origin: String) -> Stubs {
        let body = Data(kilobyte.utf8)
        return Stubs(
            (0..<count).map { .get("\(origin)/r\(10_000 + $0)/posts/\(last)").data(body, contentType: MediaType.json) },
            unmatched: .fail)
    }

    private static func timeByHandler(_ requests: [URLRequest], _ session: () -> any URLSessionProtocol) async throws
        -> Double
    {
        try await seconds {
            for request in requests {
                let count = await withCheckedContinuation { continuation in
                    session().dataTask(with: request) { data, _, _ in continuation.resume(returning: data?.count) }
                        .resume()
                }
                try require(count == 1024, "The body has \(count ?? 0) bytes.")
            }
        } / Double(requests.count)
    }

    /// A real session is called through Foundation's own async method, as an app would call it.
    private static func time(_ requests: [URLRequest], _ session: () -> any URLSessionProtocol) async throws -> Double {
        try await seconds {
            for request in requests {
                let session = session()
                let (data, _) =
                    if let concrete = session as? URLSession { try await concrete.data(for: request) } else {
                        try await session.data(for: request)
                    }
                try require(data.count == 1024, "The body has \(data.count) bytes.")
            }
        } / Double(requests.count)
    }
}
