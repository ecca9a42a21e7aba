#if HAS_ENGINE
import SeedbedCore

/// Answers a concrete `URLSession`'s requests from stubs.
///
/// ``Config/sessionConfiguration(_:)`` installs it, tied to that configuration's headers, timeouts and cookies. Put in
/// `protocolClasses` by hand, it uses those of the default configuration. Outside a test it takes no request.
public class SeededURLProtocol: URLProtocol {
    /// On Linux the initializer runs in the task that resumed the request; `startLoading` does not.
    private let scope = Scope.current
    private var running: (door: ProtocolDoor, transfer: Transfer)?

    /// Whether there are stubs for an HTTP request to meet. A WebSocket's upgrade is left alone.
    override public class func canInit(with request: URLRequest) -> Bool {
        guard request.isHTTP, request.value(forHTTPHeaderField: "Upgrade")?.equalsIgnoringCase("websocket") != true,
            let router = ProtocolBinding.of(self).router
        else { return false }
        // A request that may belong to a scope must fail, not slip onto the network.
        return router.backend() != nil || !ProtocolDoor.seesCurrentTask && Scope.isAnyOpen
    }

    /// The request, unchanged.
    override public class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

    /// Starts the request.
    override public func startLoading() {
        if let running { return running.door.enter {} }
        let binding = ProtocolBinding.of(type(of: self))
        let door = ProtocolDoor(self, binding: binding)
        do {
            guard let backend = binding.router?.backend(in: scope) else {
                throw SeedbedError.invalid(
                    "its session belongs to no open scope. Obtain the configuration inside the test's scope, or make "
                        + "that scope process-wide.")
            }
            let transfer = Transfer(
                request, body: try door.requestBody(), backend: backend, settings: binding.settings, door: door)
            running = (door, transfer)
            door.enter(transfer.start)
        } catch {
            let message = "\(masked(url: request.url?.absoluteString ?? "")) failed: \(error)"
            warn(message)
            door.enter {
                door.finish(URLError(code: NSURLErrorResourceUnavailable, url: request.url, message: message))
            }
        }
    }

    /// Stops the request.
    override public func stopLoading() {
        if let running, running.door.stop() { running.transfer.cancel() }
    }
}
#endif
