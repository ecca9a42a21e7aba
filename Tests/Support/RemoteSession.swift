import SeedbedHost

/// Stands in for a real session, as Foundation on Linux has no WebSockets. Its sockets are those of another scope.
package struct RemoteSession: URLSessionProtocol {
    private let scope = Scope.current
    private let remote = MockURLSession()

    /// Runs `body` outside the scope that has `stubs`.
    package static func with(_ stubs: Stubs, _ body: (RemoteSession) async throws -> Void) async throws {
        try await withStubs(stubs) { _ in
            let session = RemoteSession()
            try await Scope.$current.withValue(nil) { try await body(session) }
        }
    }

    package func webSocketTask(with request: URLRequest) -> any URLSessionWebSocketTaskProtocol {
        Scope.$current.withValue(scope) { Config.urlSession.webSocketTask(with: request) }
    }

    package func dataTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol { remote.dataTask(with: request, completionHandler: completionHandler) }

    package func uploadTask(
        with request: URLRequest, from bodyData: Data?,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol { dataTask(with: request, completionHandler: completionHandler) }

    package func uploadTask(
        with request: URLRequest, fromFile fileURL: URL,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol { dataTask(with: request, completionHandler: completionHandler) }

    package func downloadTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol { remote.downloadTask(with: request, completionHandler: completionHandler) }
}
