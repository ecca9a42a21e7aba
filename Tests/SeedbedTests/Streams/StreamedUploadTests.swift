import SeedbedTesting
import TestSupport

/// `uploadTask(withStreamedRequest:)` as swift-openapi-urlsession uses it: the task's own delegate supplies the body.
@Suite(.serialized)
struct StreamedUploadTests {
    /// More than one read takes.
    private static let body = Data(repeating: UInt8(ascii: "x"), count: 200_000)

    private final class Uploader: NSObject, URLSessionTaskDelegate {
        func urlSession(
            _ session: URLSession, task: URLSessionTask,
            needNewBodyStream completionHandler: @escaping @Sendable (InputStream?) -> Void
        ) {
            DispatchQueue.global().async { completionHandler(InputStream(data: StreamedUploadTests.body)) }
        }
    }

    @Test(arguments: [("/new", "stub", 1), ("/old", "stub", 2), ("/real", "real", 1)])
    func theBodyReachesStubsRedirectsAndTheNetwork(path: String, answer: String, requestCount: Int) async throws {
        let (server, witness) = (try RealServer(), Witness())
        let stubs: Stubs = [
            .post("/new").matching(text: String(lossy: Self.body)).text("stub"),
            .post("/old").redirect(to: "/new", status: 307), .post("/real").network(),
        ]
        try await withStubs(stubs) { network in
            let session = try #require(ClientDoor.concrete.session(delegate: witness) as? URLSession)
            var request = URLRequest(url: server.url(path))
            request.httpMethod = "POST"
            request.setValue("text/plain", forHTTPHeaderField: "Content-Type")
            let task = session.uploadTask(withStreamedRequest: request)
            task.delegate = Uploader()
            task.resume()
            // On Linux only the session's delegate hears of the answer.
            #expect(await witness.wait(for: "end")?.suffix(2) == [answer, "end"])
            #expect(network.journal.map { $0.request.body == Self.body } == Array(repeating: true, count: requestCount))
        }
        #expect(server.requests.map { $0.body == Self.body } == (answer == "real" ? [true] : []))
    }
}
