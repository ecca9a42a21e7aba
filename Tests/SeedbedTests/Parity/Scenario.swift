import SeedbedTesting
import TestSupport

/// One exchange, which a real server and stubs both play, and what the caller must see of it.
struct Scenario: Sendable, CustomTestStringConvertible {
    struct Answer: Sendable {
        var status = 200
        var headers: [String] = []
        var body = ""
        var chunks: [String] = []
        var isDropped = false
        var hangs = false
        /// The headers to report, after the request's method and body.
        var echoes: [String]?
        /// Whether each later request for the target gets a 503.
        var isGivenOnce = false

        static func echo(_ headers: String...) -> Answer { Answer(echoes: headers) }
        static func redirect(_ status: Int, _ location: String) -> Answer {
            Answer(status: status, headers: ["Location: \(location)"])
        }
        static func cookies(_ values: String...) -> Answer { Answer(headers: values.map { "Set-Cookie: \($0)" }) }
    }

    struct Client: Sendable {
        let session: any URLSessionProtocol
        let origin: String
        let cache: URLCache?

        func request(_ route: String, _ body: String? = nil, _ headers: [String: String] = [:]) -> URLRequest {
            let (method, target) = route.hasPrefix("/") ? ("GET", route) : route.cut(at: " ")
            var request = URLRequest(url: URL(string: origin + (target ?? ""))!)
            (request.httpMethod, request.httpBody) = (method, body.map { Data($0.utf8) })
            for (name, value) in headers { request.setValue(value, forHTTPHeaderField: name) }
            return request
        }

        func send(_ route: String, _ body: String? = nil, _ headers: [String: String] = [:]) async -> String {
            await session.fetch(request(route, body, headers))
        }

        func get(_ target: String, policy: URLRequest.CachePolicy) async -> String {
            var request = request(target)
            request.cachePolicy = policy
            return await session.fetch(request)
        }

        func response(_ route: String) async throws -> HTTPURLResponse {
            try #require(await session.data(for: request(route)).1 as? HTTPURLResponse)
        }
    }

    let testDescription: String
    /// By target. `OTHER` in a header stands for a second origin, which has the same answers.
    let answers: [String: Answer]
    let expected: String
    /// What this platform's real session may give.
    let real: [String]
    /// What the second door gives on Linux. The manual lists each.
    let concreteOnLinux: String?
    private(set) var configure: @Sendable (URLSessionConfiguration) -> Void = { _ in }
    let act: @Sendable (Client) async throws -> String

    /// The seconds that a request may take. Once one has needed them all, the later ones get few, so that a door which
    /// hangs fails the suite in minutes.
    private static let timeLimit = Locked(patience.inSeconds / 2)

    /// `realOnLinux` is what the real session gives on Linux, where it departs from the RFCs. The manual lists each.
    /// `alsoOnApple` is what else the real session may give on Apple's platforms, where nothing is documented.
    init(
        _ name: String, _ answers: [String: Answer], _ expected: String, realOnLinux: String? = nil,
        concreteOnLinux: String? = nil, alsoOnApple: [String] = [],
        act: @escaping @Sendable (Client) async throws -> String = { await $0.send("/a") }
    ) {
        (testDescription, self.answers, self.expected, self.act) = (name, answers, expected, act)
        #if os(Linux)
        (real, self.concreteOnLinux) = ([realOnLinux ?? expected], concreteOnLinux)
        #else
        (real, self.concreteOnLinux) = ([expected] + alsoOnApple, nil)
        #endif
    }

    func configured(_ change: @escaping @Sendable (URLSessionConfiguration) -> Void) -> Scenario {
        var copy = self
        copy.configure = change
        return copy
    }

    /// What the caller sees through a session with the scenario's configuration.
    func play(at origin: String, through makeSession: (URLSessionConfiguration) -> any URLSessionProtocol) async
        -> String
    {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.timeoutIntervalForRequest = Self.timeLimit.value
        configuration.timeoutIntervalForResource = Self.timeLimit.value
        configure(configuration)
        let seen: String
        do {
            seen = try await act(
                Client(session: makeSession(configuration), origin: origin, cache: configuration.urlCache))
        } catch {
            seen = (error as? URLError).map { ErrorNames.name(of: $0.errorCode) } ?? "\(error)"
        }
        if seen.contains("timedOut") && expected != "timedOut" { Self.timeLimit.exchange(2) }
        return seen
    }

    func server(other: String) throws -> RealServer {
        let asked = Locked<Set<String>>([])
        return try RealServer { request, socket in
            var answer = answers[request.target] ?? Answer(status: 404)
            if answer.isGivenOnce, !asked.withLock({ $0.insert(request.target).inserted }) {
                answer = Answer(status: 503)
            }
            if let names = answer.echoes {
                answer.body = Self.echo(request.method, request.text, names.map { request.headers[$0.lowercased()] })
            }
            let hasBody = request.method != "HEAD" && answer.status != 204 && answer.status != 304
            var headers = answer.headers.map { $0.replacingOccurrences(of: "OTHER", with: other) }
            if answer.status != 204 && answer.status != 304 {
                headers.append(
                    answer.chunks.isEmpty ? "Content-Length: \(answer.body.utf8.count)" : "Transfer-Encoding: chunked")
            }
            if !answer.chunks.isEmpty || !answer.hangs && !answer.isDropped {
                socket.write(
                    (["HTTP/1.1 \(answer.status) X"] + headers + ["", hasBody ? answer.body : ""]).joined(
                        separator: "\r\n"))
            }
            for chunk in answer.chunks {
                socket.write("\(String(chunk.utf8.count, radix: 16))\r\n\(chunk)\r\n")
            }
            if answer.isDropped {
                socket.shutDown()
            } else if !answer.chunks.isEmpty && !answer.hangs {
                socket.write("0\r\n\r\n")
            }
        }
    }

    func stubs(other: String) -> Stubs {
        Stubs(
            answers.map { target, answer in
                var stub = Stub.route(target)
                if let names = answer.echoes {
                    return stub.respond { .text(Self.echo($0.method, String(lossy: $0.body), names.map($0.header))) }
                }
                stub = stub.status(answer.status)
                for (name, value) in answer.headers.map({
                    $0.replacingOccurrences(of: "OTHER", with: other).cut(at: ":")
                }) {
                    stub = stub.header(name, value?.trimmed ?? "")
                }
                if !answer.body.isEmpty { stub = stub.text(answer.body) }
                for chunk in answer.chunks { stub = stub.chunk(chunk) }
                if answer.isGivenOnce { return stub.then(.status(503)) }
                return answer.hangs ? stub.hang() : answer.isDropped ? stub.error(.networkConnectionLost) : stub
            })
    }

    private static func echo(_ method: String, _ body: String, _ headers: [String?]) -> String {
        ([method, body.isEmpty ? "-" : body]
            + headers.map { $0?.pieces(";").map(\.trimmed).sorted().joined(separator: "; ") ?? "-" })
            .joined(separator: " ")
    }
}
