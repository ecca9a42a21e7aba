import SeedbedIntercept
import SeedbedTesting
import TestSupport

/// An app that calls `Config.interceptAllSessions()`, and then never mentions `Config`.
@Suite(.serialized)
struct InterceptedAppTests {
    static let sessions = ["--shared", "--own"]
    let server: RealServer

    init() throws { server = try RealServer() }

    @Test(arguments: sessions)
    func seedsAnswer(session: String) async throws {
        let result = try await Launcher.probe(
            stubs: Stubs([.get("/a").text("seed")], unmatched: .network), arguments: [session]
        )
        .run(input: "\(server.origin)/a\n\(server.origin)/b")
        #expect(result.output == "200 seed\n200 real\n")
        #expect(result.errorOutput == "")
        #expect(server.requests.map(\.target) == ["/b"])
    }

    @Test(arguments: sessions)
    func liveStubsAnswerAndTheRestIsRecorded(session: String) async throws {
        let scratch = try Scratch()
        let stubs = Stubs([.get("/a").text("live")], unmatched: .network)
        try await Launcher.probe(stubs: stubs, arguments: [session]).live { app, network in
            try await app.type("\(server.origin)/a\n\(server.origin)/b")
            try await app.waitForOutput("200 live\n200 real\n")
            #expect(network.journal.map(\.reachedNetwork) == [false, true])
            try network.saveRecording(to: scratch["out.json"])
        }
        #expect(try scratch.read("out.json").contains("real"))
    }

    @Test(arguments: sessions)
    func inProductionItDoesNothing(session: String) async throws {
        let seeds = ["/a": "data:,seed", "SEEDBED_UNMATCHED": "fail"]
        let app = Launcher.command([try Launcher.path(of: "Probe"), session], environment: seeds)
        let result = try await app.run(input: server.origin + "/a")
        #expect(result.output == "200 real\n")
        #expect(result.errorOutput == "")
    }
}

// A process-wide scope must be alone, so each of these is an exit test, which came with Swift 6.2.
#if compiler(>=6.2) && (os(macOS) || os(Linux))
@Suite(.serialized)
struct InterceptedTestTests {
    /// A client with the habits of the popular libraries: one global session with a delegate, whose tasks are made and
    /// resumed on a queue of its own.
    private final class Library: Sendable {
        static let shared = Library()

        let witness = Witness()
        private let queue = DispatchQueue(label: "Library")
        private let session: URLSession

        init() { session = URLSession(configuration: .default, delegate: witness, delegateQueue: nil) }

        func upload(_ text: String, to url: URL) {
            queue.async {
                var request = URLRequest(url: url)
                request.httpMethod = "POST"
                self.session.uploadTask(with: request, from: Data(text.utf8)).resume()
            }
        }
    }

    /// An app's own protocol, which answers /own.
    private final class Own: URLProtocol {
        override class func canInit(with request: URLRequest) -> Bool { request.url?.path == "/own" }
        override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
        override func startLoading() { client?.urlProtocol(self, didFailWithError: URLError(.callIsActive)) }
        override func stopLoading() {}
    }

    @Test func aLibrarysGlobalSessionServesOneTestAfterAnother() async {
        await #expect(processExitsWith: .success) {
            let server = try RealServer()
            server.closeToStrays()
            for word in ["first", "second"] {
                let stream = ResponseStream()
                try await withStubs([.post("/chat").matching(text: word).streaming(stream)], processWide: true) { _ in
                    Library.shared.upload(word, to: server.url("/chat"))
                    for token in [word + " 1", word + " 2"] {
                        try stream.send(token)
                        #expect(await Library.shared.witness.wait(for: token)?.last == token)
                    }
                }
            }
            #expect(server.requests.isEmpty)
        }
    }

    @Test func theSharedSessionBelongsToNoScope() async throws {
        let server = try RealServer()
        let shared = URLSession.shared
        for word in ["first", "second"] {
            try await withStubs([.get("/a").text(word)]) { _ in
                #expect(await shared.fetch("http://127.0.0.1:9/a") == "200 " + word)
                let streamed = try await shared.bytes(from: URL(string: "http://127.0.0.1:9/a")!).0.text()
                #expect(streamed == word)
            }
        }
        let streamed = try await shared.bytes(from: server.url("/a")).0.text()
        #expect(streamed == "real")
    }

    @Test func eachRequestIsResolvedOnce() async {
        await #expect(processExitsWith: .success) {
            let server = try RealServer()
            server.closeToStrays()
            try await withStubs(Stubs(unmatched: .network), processWide: true) { network in
                let own = keep(URLSession(configuration: .ephemeral))
                let sessions: [any URLSessionProtocol] = [
                    URLSession.shared, own, Config.urlSession, Config.urlSession(fallback: own),
                    ClientDoor.concrete.session(),
                ]
                for session in sessions {
                    #expect(await session.fetch(server.origin + "/a") == "200 real")
                    let streamed = try await session.bytes(from: server.url("/a")).0.text()
                    #expect(streamed == "real")
                }
                #expect(network.journal.count == 10)
            }
            #expect(server.requests.count == 10)
        }
    }

    @Test func anAppsOwnProtocolAndConfigurationStay() async {
        await #expect(processExitsWith: .success) {
            let server = try RealServer()
            server.closeToStrays()
            let configuration = URLSessionConfiguration.ephemeral
            configuration.protocolClasses = [Own.self]
            try await withStubs(Stubs(unmatched: .network)) { _ in
                #expect(
                    await keep(URLSession(configuration: configuration)).fetch(server.origin + "/own") == "callIsActive"
                )
            }
            #expect(configuration.protocolClasses?.count == 1)
        }
    }
}
#endif
