#if HAS_ENGINE
import SeedbedEngine

/// Answers a concrete `URLSession`'s requests from stubs.
///
/// ``Config/sessionConfiguration(_:)`` installs it, tied to that configuration's headers, timeouts and cookies:
///
/// ```swift
/// let session = URLSession(configuration: Config.sessionConfiguration(.ephemeral))
/// ```
///
/// Put in `protocolClasses` by hand, it uses those of the default configuration. Outside a test it takes no request.
///
/// Under test the configuration is a copy with this protocol in front of its other protocols, and with no cache. Its
/// headers, timeouts and cookie storage count as they are at the session's first request. A delegate gets chunks as
/// they are due, decides on redirects, and is asked about a real server's authentication challenges. A completion
/// handler gets the whole body. A background configuration cannot be stubbed, and comes back with a warning on standard
/// error.
public class SeededURLProtocol: URLProtocol {
    private lazy var caller = Caller.resuming(task)
    private var running: (door: ProtocolDoor, transfer: Transfer)?

    /// Whether there are stubs for an HTTP request to meet. A WebSocket is taken only to be failed.
    override public class func canInit(with request: URLRequest) -> Bool {
        guard !UpstreamRequest.isResolved(request) else { return false }
        let caller = Caller.resuming(nil)
        #if AS_APPLE
        return onAnotherThread { takes(request, from: caller) }
        #else
        return takes(request, from: caller)
        #endif
    }

    /// The same for a task's request. Apple's sessions ask in this way, which lets the task's caller be found.
    override public class func canInit(with task: URLSessionTask) -> Bool {
        guard let request = task.currentRequest, !UpstreamRequest.isResolved(request) else { return false }
        return takes(request, from: .resuming(task))
    }

    private static func takes(_ request: URLRequest, from caller: Caller) -> Bool {
        let binding = ProtocolBinding.of(self)
        guard request.isHTTP || request.isSocket, let router = binding.router else { return false }
        // A test that points a plain session at its own StubServer means that server.
        let isPlain = router.isIntercepted || self is SharedSessionProtocol.Type
        if isPlain && StrayRequests.isForOwnServer(request.url) { return false }
        guard let backend = backend(for: request, from: caller, binding: binding) else {
            // A redirect of a demo that has ended must not go on to the real server.
            return ProtocolDoor.followsStubbedRedirect(request)
        }
        if backend.refusesStrays && binding.hasOwnProtocol(for: request) { return false }
        return !request.isSocket || backend.holdsBack(socket: request)
    }

    /// The request, unchanged.
    override public class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

    #if !canImport(Darwin)
    /// The task. Foundation on Linux sets it inside `resume()`, and calls `startLoading` some time later. The request
    /// meets the stubs here, so that it is in the journal even if the test ends at once.
    override public var task: URLSessionTask? {
        didSet {
            caller = .resuming(task)
            if Caller.isPresentWhenRequestStarts && task?.state == .running { prepared().transfer.start() }
        }
    }
    #endif

    /// Starts the request.
    override public func startLoading() {
        let (door, transfer) = prepared()
        door.enter(transfer.start)
    }

    /// Stops the request.
    override public func stopLoading() {
        if let running, running.door.stop() { running.transfer.cancel() }
    }

    private func prepared() -> (door: ProtocolDoor, transfer: Transfer) {
        if let running { return running }
        let binding = ProtocolBinding.of(type(of: self))
        let backend =
            Self.backend(for: request, from: caller, binding: binding)
            ?? Backend { _ in
                binding.router?.isAlwaysStubbed == false
                    ? DemoSwitch.endReason
                    : "its scope has ended. Await the app's work before the test returns."
            }
        let door = ProtocolDoor(self, binding: binding, scope: backend.scope)
        let transfer = Transfer(
            door.requestAsWritten(request), body: door.requestBody, from: caller, after: door.redirects,
            backend: backend, settings: binding.settings, delegate: door)
        transfer.reasonToFail = request.isSocket ? request.reasonSocketFails : door.reasonToFail
        running = (door, transfer)
        return (door, transfer)
    }

    private static func backend(for request: URLRequest, from caller: Caller, binding: ProtocolBinding) -> Backend? {
        binding.router?.backend(for: caller) {
            if request.isSocket { return request.handshake }
            // Without its task, an upload cannot be told from a request that has no body.
            let body = request.httpBody == nil && request.httpMethod != "GET" ? RequestBody.hidden : .inRequest
            return body.preview(in: request, settings: binding.settings)
        }
    }
}
#endif
