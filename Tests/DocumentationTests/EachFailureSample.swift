import SeedbedTesting
import TestSupport

@Test func copesWithEachVariation() async throws {
    try await withEachVariation(stubs) { network, variation in
        let posts = try await PostAPI().posts()  // It must not throw, whatever the data.
        if variation == nil { #expect(posts.count == 1) }  // The data is as stubbed.
    }
}

@Test func survivesEachFailure() async throws {
    try await withEachFailure(stubs) { network, failure in
        let posts = try? await PostAPI().posts()
        #expect((posts == nil) == (failure != nil))  // No failure passes for success.
        let retried = try await PostAPI().posts()
        #expect(retried.count == 1)
    }
}

let throttled = NetworkFailure.Kind("429", Rule.all.status(429).header("Retry-After", "0"))

@Test func aFailureOfOnesOwnIsTried() async throws {
    var answers: [String] = []
    try await withEachFailure(stubs, failures: [throttled]) { _, _ in
        answers.append(await Config.urlSession.fetch("https://api.example.com/posts"))
    }
    #expect(answers.last == "429")
}

/// Looks for its post before it sends that a second time.
private actor PostEditor {
    private let title: String
    private var wasSent = false

    init(title: String) { self.title = title }

    func publish() async -> Bool {
        if wasSent, (try? await PostAPI().posts())?.last?.title == title { return true }
        wasSent = true
        let answer = await Config.urlSession.fetch(
            "POST https://api.example.com/posts", body: #"{"title": "\#(title)"}"#)
        return answer.hasPrefix("201")
    }
}

@Test func aWriteIsNotSentTwice() async throws {
    try await withEachFailure(Stubs { posts }, failures: [.cut]) { network, _ in
        let editor = PostEditor(title: "Hi")
        if await !editor.publish() { #expect(await editor.publish()) }  // The user tries again.
        let titles = try network.items(in: posts).all.map(\.title)
        #expect(titles == ["Hello", "Hi"])
    }
}
