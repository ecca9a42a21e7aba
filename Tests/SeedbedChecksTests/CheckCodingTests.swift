import SeedbedTesting
import TestSupport

/// Checks and `decode` follow the encoder and the decoder of the set.
struct CheckCodingTests {
    private struct Note: Codable, Equatable {
        var authorName: String? = "Ann"
    }

    private let sent = #"{"author_name": "Ann"}"#
    private let snake = JSONEncoder()

    init() { snake.keyEncodingStrategy = .convertToSnakeCase }

    @discardableResult
    private func post(_ path: String, _ body: String) async -> String {
        await Config.urlSession.fetch("POST http://127.0.0.1:9" + path, body: body)
    }

    @Test func aCheckEncodesAsTheSetDoes() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs(Stubs([.post("/notes")], encoder: snake)) { network async throws in
                await post("/notes", sent)
                await post("/notes", #"{"note": \#(sent), "id": 1}"#)
                try? network.verifyNever(.post("/notes").matching(json: Note()), line: 1)
                try network.verify(.post("/notes").matching(json: ["note": Note(), "id": 1]))
                try network.verify(.post("/notes").matching(json: ["id": 1]).matching(json: ["note": Note()]))
                try network.verifyNever(.post("/notes").matching(json: Note(), encoder: JSONEncoder()))
                try await network.waitForRequest(.post("/notes").matching(json: Note()), timeout: .zero)
            }
        }
        #expect(failures.map(\.site.line) == [1])
    }

    @Test func decodingFollowsTheEncoder() async throws {
        let stubs = Stubs(encoder: snake) {
            Stub.post("/notes").matching { try $0.decode(Note.self) == Note() }
                .respond { .text(try $0.decode(Note.self).authorName ?? "nobody") }
        }
        try await withStubs(stubs) { network async throws in
            #expect(await post("/notes", sent) == "200 Ann")
            #expect(try network.requests(matching: .post("/notes")).map { try $0.decode(Note.self) } == [Note()])
            #expect(try network.journal[0].request.decode(Note.self, using: JSONDecoder()).authorName == nil)
        }
    }

    @Test func aSetsOwnDecoderComesFirst() async throws {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let stub = Stub.post("/notes").respond { .text(try $0.decode(Note.self).authorName ?? "nobody") }
        let sets = [
            Stubs(decoder: decoder) { stub }, Stubs([stub], decoder: decoder),
            Stubs(encoder: JSONEncoder(), decoder: decoder) { stub },
            Stubs(decoder: JSONDecoder()) { Stubs([stub], encoder: snake) },
        ]
        for stubs in sets {
            try await withStubs(stubs) { network async throws in
                #expect(await post("/notes", sent) == "200 Ann")
                #expect(try network.requests[0].decode(Note.self) == Note())
            }
        }
    }

    @Test func aCollectionReadsItsItemsWithTheSetsDecoder() async throws {
        struct Post: Codable {
            var id: Int
            var authorName: String
        }
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let posts = StubCollection<Post>("/posts")
        try await withStubs(Stubs(decoder: decoder) { posts }) { _ in
            #expect(await post("/posts", sent).hasPrefix("201"))
        }
    }

    @Test func keysThatCannotBeUndoneAskForADecoder() async throws {
        let encoder = JSONEncoder()
        encoder.keyEncodingStrategy = .custom { $0[$0.count - 1] }
        try await withStubs(Stubs([.post("/notes")], encoder: encoder)) { network async throws in
            await post("/notes", sent)
            #expect(
                throws: SeedbedError.invalid(
                    "The set's encoder has a custom key strategy, so give the set a decoder too.")
            ) {
                try network.requests[0].decode(Note.self)
            }
        }
    }

    @Test func eachRequestGoesByTheSetThatAnsweredIt() async throws {
        let stubs = Stubs([.post("/snake")], encoder: snake) + Stubs([.post("/camel")], encoder: JSONEncoder())
        try await withStubs(stubs) { network async throws in
            await post("/snake", sent)
            await post("/camel", #"{"authorName": "Ann"}"#)
            try network.verify(.post("/*").matching(json: Note()), count: 2)
            #expect(try network.requests.map { try $0.decode(Note.self) } == [Note(), Note()])
        }
    }

    @Test func itHoldsForLaterStubsInnerScopesAndMisses() async throws {
        try await withStubs(Stubs([], encoder: snake)) { outer in
            try outer.stub(.post("/later").matching(json: Note()))
            #expect(await post("/later", sent) == "200")
            try outer.remove(.post("/later").matching(json: Note()))
            try await withStubs([.post("/inner")]) { inner in
                inner.allowMisses()
                await post("/inner", sent)
                await post("/missed", sent)
                try inner.verify(.post("/*").matching(json: Note()), count: 2)
            }
        }
    }

    @Test func itHoldsForASocketsMessages() async throws {
        try await withStubs(Stubs([.socket("/live")], encoder: snake)) { network async throws in
            let task = Config.urlSession.webSocketTask(with: URL(string: "ws://127.0.0.1:9/live")!)
            task.resume()
            defer { task.cancel() }
            task.send(.string(sent)) { _ in }
            let socket = try await network.waitForSocket("/live", timeout: patience)
            #expect(try await socket.waitForMessage(timeout: patience).decode(Note.self) == Note())
            try socket.verify(sent: .json(Note()))
        }
    }
}
