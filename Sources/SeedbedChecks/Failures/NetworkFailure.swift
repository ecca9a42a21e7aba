import SeedbedEngine

/// One way for one request to fail, which `withEachFailure` gives to a test's body.
public struct NetworkFailure: Sendable {
    /// What the app gets.
    public let kind: Kind
    package let target: RequestTarget

    /// The method of the request that fails.
    public var method: String { target.method }
    /// The path that the request had in the first run, with secrets masked.
    public var path: String { target.path }
}

extension NetworkFailure: CustomStringConvertible, Trial {
    /// The failure, the method and the path, as in `timeout GET /posts`.
    public var description: String { "\(kind) \(target)" }

    package var kindName: String { kind.description }
    package var name: String { "\(kind) \(target.name)" }
}
