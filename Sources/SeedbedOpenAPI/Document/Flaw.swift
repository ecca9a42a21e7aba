import SeedbedEngine

/// Something wrong in one part of a spec. Unlike a `SeedbedError`, it leaves the other parts usable.
struct Flaw: Error, CustomStringConvertible {
    let node: Node
    let cause: String

    var description: String { "\(node.place): \(cause)" }
}
