import Seedbed

#if canImport(Combine)
import Combine
#endif

/// What the screens show. The list changes only once the server has agreed.
@MainActor
final class TodoList: ObservableObject {
    @Published private(set) var todos: [Todo] = []
    /// Why the last action failed.
    @Published private(set) var problem: String?
    @Published private var runningActions = 0
    private let api: TodoAPI
    /// The keys of the new to-dos that were sent, and that the server has not confirmed.
    private var unconfirmed: Set<UUID> = []

    init(api: TodoAPI = TodoAPI()) { self.api = api }

    var isLoading: Bool { runningActions > 0 }

    func load() async {
        await attempt("load your to-dos") { todos = try await api.todos() }
    }

    /// Forgets the list, runs `switchAccount`, and loads the other account's.
    func replace(after switchAccount: () throws -> Void) async {
        todos = []
        if await attempt("switch", { try switchAccount() }) { await load() }
    }

    /// Returns whether it was saved.
    @discardableResult
    func save(_ draft: Draft) async -> Bool {
        await attempt("save") {
            var draft = draft
            if draft.id == nil, !unconfirmed.insert(draft.key).inserted {
                draft.id = try await api.todo(madeOf: draft)?.id
            }
            let todo = try await api.save(draft)
            unconfirmed.remove(draft.key)
            if let index = todos.firstIndex(where: { $0.id == todo.id }) {
                todos[index] = todo
            } else {
                todos.append(todo)
            }
        }
    }

    func delete(_ todo: Todo) async {
        await attempt("delete") {
            try await api.delete(todo)
            todos.removeAll { $0.id == todo.id }
        }
    }

    @discardableResult
    private func attempt(_ verb: String, _ action: @MainActor () async throws -> Void) async -> Bool {
        problem = nil
        runningActions += 1
        defer { runningActions -= 1 }
        do {
            try await action()
            return true
        } catch {
            if !Task.isCancelled { problem = "Could not \(verb). \(Self.explain(error))" }
            return false
        }
    }

    private static func explain(_ error: any Error) -> String {
        switch error {
        case let error as HTTPClient.StatusError: "The server answered \(error.status)."
        case is DecodingError, URLError.cannotParseResponse: "The answer could not be read."
        case URLError.notConnectedToInternet: "You are offline."
        case URLError.timedOut: "The server took too long."
        default: "The connection failed."
        }
    }
}
