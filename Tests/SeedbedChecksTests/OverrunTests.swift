import SeedbedTesting
import TestSupport

/// A regular expression that runs past its limit decides nothing.
@Suite(.serialized)
struct OverrunTests {
    private let runaway = "(a+)+b?"
    private let text = String(repeating: "a", count: 60) + "c"

    private func post(_ body: String) async -> String {
        await Config.urlSession.fetch("POST http://127.0.0.1:9/a", body: body)
    }

    @Test func noCheckPasses() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs([.post("/a")]) { network in
                _ = await post(text)
                let pattern = RequestPattern.post("/a").matching(textLike: .regex(runaway))
                try? network.verifyNever(pattern)
                _ = try? network.requests(matching: pattern)
                _ = try? await network.waitForRequest(pattern, timeout: .zero)
            }
        }
        #expect(failures.map { $0.message.contains("ran past the limit") } == [true, true, true])
    }

    @Test func noResponseOrStateIsUsedUp() async throws {
        let stubs = Stubs {
            Rule.post("/a").delay(.milliseconds(1)).times(1)
            Stub.post("/a").text("first").setting("asked").then(.text("second"))
            Stub.post("/a").matching(textLike: .regex(runaway))
        }
        try await withStubs(stubs) { network in
            network.allowMisses()
            #expect(await post(text) == "resourceUnavailable")
            #expect(network.states.isEmpty)
            #expect(await post("c") == "200 first")
            #expect(network.journal.map(\.slowedBy.count) == [0, 1])
        }
    }

    @Test func itIsNoMismatchThatANegationTurnsIntoAMatch() async throws {
        let form = JSONOperator.not(ValueCondition.regex(runaway).json)
        try await withStubs([Stub.post("/a").matching(jsonLike: form)]) { network in
            network.allowMisses()
            #expect(await post(#""\#(text)""#) == "resourceUnavailable")
            #expect(await post(#""c""#) == "200")
        }
    }

    @Test func noOperationOfABatchUsesUpAResponse() async throws {
        let stubs = Stubs {
            Stub.post("/a").matching(graphQL: "A").json("1").then(.json("2"))
            Stub.post("/a").matching(graphQL: "B", variables: ["q": ValueCondition.regex(runaway)]).json("3")
        }
        try await withStubs(stubs) { network in
            network.allowMisses()
            _ = await post(#"[{"operationName": "A"}, {"operationName": "B", "variables": {"q": "\#(text)"}}]"#)
            #expect(await post(#"{"operationName": "A"}"#) == "200 1")
        }
    }

    @Test func aSocketTakesNoOtherReply() async throws {
        let stub = Stub.socket("/live").on(.text(regex: runaway), send: "one").on(.any, send: "other")
        let failures = try await CaughtFailures.of {
            try await withStubs([stub]) { network in
                let task = Config.urlSession.webSocketTask(with: URL(string: "ws://127.0.0.1:9/live")!)
                task.resume()
                task.send(.string(text)) { _ in }
                #expect(await (try? task.receive()) == nil)
                let socket = try await network.waitForSocket("/live", timeout: patience)
                #expect(socket.messages.map(\.isFromApp) == [true])
                try? socket.verify(sent: .text(regex: runaway), count: 0)
                _ = try? await socket.waitForMessage(.text(regex: runaway), timeout: .zero)
            }
        }
        #expect(failures.map { $0.message.contains("ran past the limit") } == [true, true, true])
    }

    @Test func aLaterMatchHasItsWholeTime() throws {
        let expression = try RegularExpression.whole("(a+)+d?")
        #expect(throws: SeedbedError.self) { try expression.occurs(in: text, as: "") }
        // These are some hundred thousand steps, which a hundredth of the limit is too short for.
        #expect(try !expression.occurs(in: String(repeating: "a", count: 19) + "c", as: ""))
    }

    @Test(arguments: [#"(.|\n)"#, #"(?:.|\s)"#, #"(\r|\n|.)"#, #"(.|[\r\n])"#, #"(.|\r?\n)"#, "."])
    func theUsualSpellingsOfAnyCharacterAreQuick(any: String) throws {
        let expression = try RegularExpression.whole("\(any)*x\(any)*")
        let lines = String(repeating: "line\n", count: 60)
        #expect(try !expression.occurs(in: lines, as: ""))
        #expect(try expression.occurs(in: lines + "x" + lines, as: ""))
    }

    @Test(arguments: [
        (#"(.|\n)\1"#, "aa", "ab"), (#"[(.|\n)]"#, "|", "a"), (#"\(.|\n\)"#, "(a", "a"),
        (#"\Q(.|\n)\E"#, #"(.|\n)"#, "a"), (#"(?-s)(.|\t)"#, "a", "\n"),
    ])
    func whatOnlyLooksLikeThemKeepsItsMeaning(pattern: String, hit: String, miss: String) throws {
        let expression = try RegularExpression.whole(pattern)
        #expect(try [hit, miss].map { try expression.occurs(in: $0, as: "") } == [true, false])
    }

    /// The text matches the second branch. On a fast machine Foundation abandons the first before our limit.
    @Test func aMatchThatFoundationAbandonsDecidesNothing() throws {
        let (pattern, text) = ("(?:a{9}|a{8})+b|a*!", String(repeating: "a", count: 800) + "!")
        for expression in [try RegularExpression.whole(pattern), try #require(RegularExpression("^(?:\(pattern))"))] {
            #expect(thrown { try expression.occurs(in: text, as: "p") }.contains("ran past the limit"))
        }
    }

    /// Each pattern is tried on each text, and Foundation's own search is the judge.
    @Test(arguments: [
        "a", "^a", "a$", "^$", "a*", "a|", "b|ab", #"\n"#, "^.+$", #"(a)\1"#, "(?i)B", "(?<=a)b", #"\bb"#, "(?!a)",
        "é|😀",
    ])
    func aDecidedMatchIsFoundationsOwn(pattern: String) throws {
        let (part, whole) = (try #require(RegularExpression(pattern)), try RegularExpression.whole(pattern))
        for text in ["", "a", "aa", "ab", "ba", "a b", "a\n", "a\r\nb", "\r\n", "😀", "a😀é"] {
            func isFound(_ pattern: String) throws -> Bool {
                let range = NSRange(location: 0, length: text.utf16.count)
                return try NSRegularExpression(pattern: pattern).firstMatch(in: text, range: range) != nil
            }
            #expect(try part.occurs(in: text, as: "p") == isFound(pattern), "\(quoted(text))")
            #expect(try whole.occurs(in: text, as: "p") == isFound(#"(?s)\A(?:\#(pattern))\z"#), "\(quoted(text))")
        }
    }

    @Test(arguments: [#"(?x) a \. b # comment"#, #"\Qa.b"#])
    func aCommentOrAQuoteMayRunToThePatternsEnd(pattern: String) throws {
        for expression in [try RegularExpression.whole(pattern), try #require(RegularExpression(pattern))] {
            #expect(try ["a.b", "axb"].map { try expression.occurs(in: $0, as: "p") } == [true, false])
        }
    }

    @Test func aBracketCannotCloseTheGroupAroundItsPattern() {
        #expect(RegularExpression("a)|(b") == nil)
        #expect(thrown { try RegularExpression.whole("a)|(b") }.contains("is no regular expression"))
    }
}
