import Foundation

struct Todo: Codable, Identifiable, Equatable, Sendable {
    let id: Int
    var title: String
    var isDone: Bool
}

/// A to-do in the editor. A new one has no `id` until the server gives it one.
struct Draft: Encodable, Identifiable, Sendable {
    var id: Int?
    var title = ""
    var isDone = false
    /// The server keeps it with the to-do, which tells whether a save arrived although its answer was lost.
    let key = UUID()

    var isBlank: Bool { title.allSatisfy(\.isWhitespace) }
}

extension Draft {
    init(_ todo: Todo) { self.init(id: todo.id, title: todo.title, isDone: todo.isDone) }
}
