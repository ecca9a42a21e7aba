#if canImport(Darwin)
import SeedbedEngine

extension URLSession {
    /// Foundation's method, with the protocol's result type.
    @_disfavoredOverload
    public func bytes(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URLSessionBytes, URLResponse
    ) {
        let (own, response): (URLSession.AsyncBytes, URLResponse) = try await bytes(for: request, delegate: delegate)
        let wrapped = URLSessionBytes(task: own.task) {
            var iterator = own.makeAsyncIterator()
            return { piece in
                // Foundation does not say how many bytes are there, so each is a piece, in storage that is used again.
                let byte = try await iterator.next()
                piece.removeAll(keepingCapacity: true)
                if let byte { piece.append(byte) }
            }
        }
        return (wrapped, response)
    }
}
#endif
