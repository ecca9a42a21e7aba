import SeedbedTesting

@testable import Todos

@MainActor
struct EachVariationTests {
    @Test func copesWithWhateverTheServerMaySend() async throws {
        try await withEachVariation(todoStubs) { _, variation in
            let list = TodoList()
            await list.load()
            #expect(list.problem == nil)
            #expect(await list.save(Draft(title: "Call Ann")))
            if variation == nil { #expect(list.todos.count == 3) }
        }
    }
}
