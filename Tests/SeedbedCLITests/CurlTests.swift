import SeedbedTesting
import TestSupport

/// Runs each command in `sh`, against a server that keeps what it gets.
@Suite(.serialized, .needs("curl"))
struct CurlTests {
    let server: RealServer
    let scratch: Scratch

    init() throws { (server, scratch) = (try RealServer(), try Scratch()) }

    private func send(_ request: StubRequest) async throws -> RealServer.Request {
        #expect(printable(request.curl) == request.curl)
        let script = try scratch.write("send", "cd '\(scratch.path)'\n" + request.curl + "\n")
        let result = try await Launcher.command(["sh", script], environment: ["no_proxy": "*"]).run()
        #expect(result.status == 0 && scratch.files == ["send"])
        return try #require(server.requests.last)
    }

    private static let bodies: [(String, Data)] = [
        ("none", Data()), ("quotes", Data(#"{"a":"it's \"$(touch x)\" `id` é !"}"#.utf8)),
        ("a file's name", Data("@send".utf8)),
        ("line breaks", Data("-a\r\n\tb%s\\n\n\n".utf8)), ("every byte", Data(0...255)),
        ("a long one", Data(String(repeating: "some words ", count: 20_000).utf8)),
    ]

    @Test(arguments: bodies) func theBodyArrivesAsItWas(name: String, body: Data) async throws {
        let got = try await send(StubRequest(method: "PUT", url: server.origin + "/a", body: body))
        #expect(got.method == "PUT" && got.body == body)
        #expect(got.headers["content-type"] == nil && got.headers["content-length"] == "\(body.count)")
    }

    @Test(arguments: ["GET", "DELETE"]) func soDoTheURLAndTheHeaders(method: String) async throws {
        let target = "/a/../it's?q=a+b&f[x]={1,2}&$HOME=%20"
        let headers = ["X-Note": "it's \"$(touch x)\"\té", "X-Empty": "", "Content-Type": "text/plain"]
        let got = try await send(StubRequest(method: method, url: server.origin + target + "#top", headers: headers))
        #expect(got.method == method && got.target == target)
        #expect(headers.allSatisfy { got.headers[$0.key.lowercased()] == $0.value })
    }

    @Test func secretsDoNot() async throws {
        let request = StubRequest(
            method: "POST", url: server.origin + "/login?api_key=Wd5nK8qT3vZcL2pY",
            headers: ["Authorization": "Bearer t0ken-of-ann", "Content-Type": "application/json"],
            body: Data(#"{"name":"ann","password":"hunter2"}"#.utf8))
        let got = try await send(request)
        #expect(!["Wd5nK8", "t0ken", "hunter2"].contains(where: request.curl.contains))
        #expect(got.text.hasPrefix(#"{"name":"ann","password":"REDACTED"#))
    }

    @Test func aPlainRequestIsAPlainCommand() {
        #expect(StubRequest(method: "HEAD", url: "https://a.test/b").curl == "curl --head 'https://a.test/b'")
    }
}
