import SeedbedTesting
import TestSupport

/// One exchange, which a real server and stubs both play, and what the caller must see of it.
struct Scenario: Sendable, CustomTestStringConvertible {
    struct Answer: Sendable {
        var status = 200
        var headers: [String] = []
        var body = ""
        /// Each 20 ms after the one before.
        var chunks: [String] = []
        var isDropped = false
        var hangs = false
        /// The headers to report, after the request's method and body.
        var echoes: [String]?

        static func echo(_ headers: String...) -> Answer { Answer(echoes: headers) }
        static func redirect(_ status: Int, _ location: String) -> Answer {
            Answer(status: status, headers: ["Location: \(location)"])
        }
        static func cookies(_ values: String...) -> Answer { Answer(headers: values.map { "Set-Cookie: \($0)" }) }
    }

    struct Client: Sendable {
        let session: any URLSessionProtocol
        let origin: String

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

        func response(_ route: String) async throws -> HTTPURLResponse {
            try #require(await session.data(for: request(route)).1 as? HTTPURLResponse)
        }
    }

    let testDescription: String
    /// By target. `OTHER` in a header stands for a second origin, which has the same answers.
    let answers: [String: Answer]
    let expected: String
    /// What the real session gives on Linux, where it departs from the RFCs. The manual lists each.
    let realOnLinux: String?
    /// What the second door gives on Linux. The manual lists each.
    let concreteOnLinux: String?
    private(set) var configure: @Sendable (URLSessionConfiguration) -> Void = { _ in }
    let act: @Sendable (Client) async throws -> String

    init(
        _ name: String, _ answers: [String: Answer], _ expected: String, realOnLinux: String? = nil,
        concreteOnLinux: String? = nil,
        act: @escaping @Sendable (Client) async throws -> String = { await $0.send("/a") }
    ) {
        (testDescription, self.answers, self.expected, self.act) = (name, answers, expected, act)
        #if os(Linux)
        (self.realOnLinux, self.concreteOnLinux) = (realOnLinux, concreteOnLinux)
        #else
        (self.realOnLinux, self.concreteOnLinux) = (nil, nil)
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
        configure(configuration)
        do {
            return try await act(Client(session: makeSession(configuration), origin: origin))
        } catch {
            return (error as? URLError).map { ErrorNames.name(of: $0.errorCode) } ?? "\(error)"
        }
    }

    func server(other: String) throws -> RealServer {
        try RealServer { request, socket in
            var answer = answers[request.target] ?? Answer(status: 404)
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
                usleep(20_000)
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
                for chunk in answer.chunks { stub = stub.chunk(chunk, after: .milliseconds(20)) }
                return answer.hangs ? stub.hang() : answer.isDropped ? stub.error(.networkConnectionLost) : stub
            })
    }

    private static func echo(_ method: String, _ body: String, _ headers: [String?]) -> String {
        ([method, body.isEmpty ? "-" : body]
            + headers.map { $0?.pieces(";").map(\.trimmed).sorted().joined(separator: "; ") ?? "-" })
            .joined(separator: " ")
    }
}
