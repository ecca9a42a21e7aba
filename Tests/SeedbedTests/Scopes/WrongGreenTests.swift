import SeedbedTesting
import TestSupport

/// What must not pass in silence.
@Suite(.serialized)
struct WrongGreenTests {
    enum LateRequest: CaseIterable {
        case direct, concrete, socket, concreteSocket, fileUpload, streamedBody
    }

    /// Apple's platforms tell a protocol of a concrete session's request only later, when its scope may have ended.
    static let lateRequests = LateRequest.allCases.filter { $0 != .concrete || Caller.isPresentWhenRequestStarts }

    @Test(arguments: lateRequests)
    func aMissThatNobodyAwaitsFailsTheTest(kind: LateRequest) async throws {
        let (server, scratch) = (try RealServer(), try Scratch())
        let file = URL(fileURLWithPath: try scratch.write("body", "text"))
        var request = URLRequest(url: server.url("/late"))
        request.httpMethod = "POST"
        let socket = URL(string: server.origin.asSocketURL + "/late")!
        let failures = try await CaughtFailures.of {
            for _ in 0..<20 {
                try withStubs { _ in
                    let session =
                        [.concrete, .concreteSocket].contains(kind) ? ClientDoor.concrete.session() : Config.urlSession
                    if kind == .streamedBody { request.httpBodyStream = InputStream(data: Data("text".utf8)) }
                    switch kind {
                    case .socket, .concreteSocket: session.webSocketTask(with: socket).resume()
                    case .fileUpload: session.uploadTask(with: request, fromFile: file) { _, _, _ in }.resume()
                    default: session.dataTask(with: request) { _, _, _ in }.resume()
                    }
                }
            }
        }
        #expect(failures.count { $0.message.hasPrefix("No stub matches") && !$0.isWarning } == 20)
        #expect(server.requests.isEmpty)
    }

    #if !canImport(Darwin)
    @Test(arguments: [Stubs(), [.get("/file")], Stubs(unmatched: .network)])
    func aDownloadThatNoProtocolCanAnswerFailsTheTest(stubs: Stubs) async throws {
        let server = try RealServer()
        let failures = try await CaughtFailures.of {
            try await withStubs(stubs) { network in
                let error = await thrown { try await ClientDoor.concrete.session().download(from: server.url("/file")) }
                #expect(error.hasPrefix("resourceUnavailable"))
                #expect(network.journal.map(\.error?.code) == [.resourceUnavailable])
            }
        }
        #expect(failures.map { $0.message.hasSuffix("Download with Config.urlSession, or use a data task.") } == [true])
        #expect(failures.map(\.isWarning) == [false])
        #expect(server.requests.isEmpty)
    }
    #endif
}
