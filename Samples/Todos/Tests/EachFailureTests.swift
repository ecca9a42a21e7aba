import SeedbedTesting

@testable import Todos

@MainActor
struct EachFailureTests {
    @Test func eachFailureIsShownAndARetryWorks() async throws {
        try await withEachFailure(todoStubs) { network, failure in
            let list = TodoList()
            let draft = Draft(title: "Call Ann")
            let actions: [@MainActor () async -> Void] = [
                { await list.load() },
                { await list.save(draft) },
                { await list.save(Draft(id: 1, title: "Buy oat milk")) },
                { await list.delete(Todo(id: 2, title: "Water the plants", isDone: true)) },
            ]
            var problems = 0
            for action in actions {
                await action()
                #expect(!list.isLoading)
                guard list.problem != nil else { continue }
                problems += 1
                await action()
                #expect(list.problem == nil)
            }
            // After a 401 the app gets a new token, and shows nothing.
            #expect(problems == (failure == nil || failure?.kind == .unauthorized ? 0 : 1))
            #expect(list.todos.map(\.title) == ["Buy oat milk", "Call Ann"])
            // Only the server's list shows a write that was sent twice.
            let stored = try network.items(in: serverTodos).all
            #expect(stored == list.todos)
        }
    }

    @Test func givesUpOnAFailureThatLasts() async throws {
        try await withEachFailure(todoStubs, lasting: true) { _, failure in
            let list = TodoList(api: TodoAPI(retryDelay: .zero))
            await list.load()
            #expect((list.problem == nil) == (failure == nil))
        }
    }
}
