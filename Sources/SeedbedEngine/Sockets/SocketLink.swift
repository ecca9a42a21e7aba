#if HAS_ENGINE
/// Connects a session's or a server's WebSocket to the engine, which may be in the test's process.
package protocol SocketLink: AnyObject, Sendable {
    /// Reports that the handshake succeeded: the app received status 101 with these headers.
    ///
    /// - Parameter deliver: Takes what the stub and the test do, in order. It must neither block nor use the link.
    func open(headers: [Header], deliver: @escaping @Sendable (SocketEvent) -> Void)

    /// Says what the app did, or what a real server did to it.
    func report(_ event: SocketEvent, isFromApp: Bool)
}
#endif
