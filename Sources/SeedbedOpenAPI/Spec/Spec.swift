import SeedbedEngine

/// An OpenAPI document, read.
struct Spec: Sendable {
    let root: Node
    let endpoints: [Endpoint]
    /// Whether it is of version 3.0, whose schemas have `nullable`.
    let isVersion30: Bool
    let files: [String]
    let warnings: [String]
    let schemas: SchemaSet

    var name: String { printable(fileName(of: files[0])) }
}
