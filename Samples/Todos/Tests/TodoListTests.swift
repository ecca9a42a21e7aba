import SeedbedTesting

@testable import Todos

@MainActor
@Suite(.stubs(todoStubs))
struct TodoListTests {
    private let list = TodoList(api: TodoAPI(retryDelay: .zero))
    private let milk = Todo(id: 1, title: "Buy milk", isDone: false)
    private let plants = Todo(id: 2, title: "Water the plants", isDone: true)

    private var stored: StoredItems<Todo> { get throws { try StubNetwork.current.items(in: serverTodos) } }

    @Test func loads() async {
        await list.load()
        #expect(list.todos == [milk, plants])
        #expect(list.problem == nil)
    }

    @Test func creates() async throws {
        await list.load()
        #expect(await list.save(Draft(title: "Call Ann")))
        #expect(list.todos == [milk, plants, Todo(id: 3, title: "Call Ann", isDone: false)])
        #expect(try stored.all == list.todos)
    }

    @Test func edits() async throws {
        await list.load()
        #expect(await list.save(Draft(id: 1, title: "Buy oat milk", isDone: true)))
        #expect(list.todos == [Todo(id: 1, title: "Buy oat milk", isDone: true), plants])
        #expect(try stored.all == list.todos)
    }

    @Test(arguments: [false, true]) func deletes(isGoneAlready: Bool) async throws {
        await list.load()
        if isGoneAlready { try stored.remove(milk.id) }
        await list.delete(milk)
        #expect(list.todos == [plants])
        #expect(try stored.all == [plants])
        #expect(list.problem == nil)
    }

    @Test func showsWhatAnotherDeviceChanged() async throws {
        try stored.update(milk.id) { $0.isDone = true }
        await list.load()
        #expect(list.todos.map(\.isDone) == [true, true])
    }

    @Test func isLoadingUntilTheAnswerComes() async throws {
        let gate = ResponseGate()
        try StubNetwork.current.stub(Rule.all.held(by: gate))
        let loading = Task { await list.load() }
        try await StubNetwork.current.waitForRequest(.get("/todos"), timeout: .seconds(300))
        #expect(list.isLoading)
        gate.release()
        await loading.value
        #expect(!list.isLoading)
        #expect(list.todos == [milk, plants])
    }

    @Test(.stubs { Rule.all.hang() }) func leavingTheScreenIsNoProblem() async throws {
        let loading = Task { await list.load() }
        try await StubNetwork.current.waitForRequest(.get("/todos"), timeout: .seconds(300))
        loading.cancel()
        await loading.value
        #expect(!list.isLoading)
        #expect(list.problem == nil)
    }

    @Test func recoversOnceOnline() async throws {
        let offline = try StubNetwork.current.stub(Rule.offline)
        await list.load()
        #expect(list.problem == "Could not load your to-dos. You are offline.")
        try StubNetwork.current.remove(offline)
        await list.load()
        #expect(list.problem == nil)
        #expect(list.todos == [milk, plants])
    }

    @Test(.stubs { Rule.get("/todos").status(503).times(2) }) func outlastsABusyServer() async {
        await list.load()
        #expect(list.todos == [milk, plants])
    }

    @Test(.stubs { Rule.all.status(503) }) func givesUpAndNeverRepeatsAWrite() async throws {
        await list.load()
        await list.save(Draft(title: "Call Ann"))
        try StubNetwork.current.verify(.get("/todos"), count: 3)
        try StubNetwork.current.verify(.post("/todos"), count: 1)
    }

    @Test func severalRequestsShareOneRefresh() async throws {
        let (network, gate) = (try StubNetwork.current, ResponseGate())
        try network.stub(Rule.all.matching(header: "Authorization", "Bearer old").status(401).held(by: gate))
        let saves = (1...5).map { number in Task { await list.save(Draft(title: "To-do \(number)")) } }
        try await network.waitForRequest(.post("/todos"), count: 5, timeout: .seconds(300))
        gate.release()
        for save in saves { #expect(await save.value) }
        try network.verify(.post("/token"), count: 1)
        #expect(try stored.count == 7)
    }

    @Test(arguments: [
        (Rule.offline, "You are offline."),
        (Rule.all.error(.timedOut), "The server took too long."),
        (Rule.all.status(401), "The server answered 401."),
        (Rule.all.chunk("[").error(.networkConnectionLost), "The connection failed."),
        (Rule.all.text("<html>Welcome to our hotel</html>"), "The answer could not be read."),
    ])
    func aFailureKeepsTheListAndSaysWhy(rule: Rule, reason: String) async throws {
        await list.load()
        try StubNetwork.current.stub(rule)
        await list.load()
        #expect(list.problem == "Could not load your to-dos. \(reason)")
        #expect(await list.save(Draft(milk)) == false)
        #expect(list.problem == "Could not save. \(reason)")
        await list.delete(milk)
        #expect(list.problem == "Could not delete. \(reason)")
        #expect(list.todos == [milk, plants])
        #expect(!list.isLoading)
    }
}
