import SeedbedDemo

/// The server's list, which keeps what the app creates, edits and deletes.
let serverTodos = StubCollection(
    "/todos",
    items: [Todo(id: 1, title: "Buy milk", isDone: false), Todo(id: 2, title: "Water the plants", isDone: true)]
).filters("key")

/// The server on a good day, for the tests, the previews and the demo. A rule over it makes a bad one.
let todoStubs = Stubs {
    serverTodos
    Stub.post("/token").json(["token": "new"])
}
