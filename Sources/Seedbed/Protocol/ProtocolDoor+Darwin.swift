#if HAS_ENGINE && canImport(Darwin)
import SeedbedEngine

/// Hands a transfer's events to Foundation on Apple's platforms: in order, on the thread of `startLoading`.
///
/// It is `Sendable` because what it changes is changed on that thread alone.
final class ProtocolDoor: TransferDelegate, @unchecked Sendable {
    /// Foundation stops the protocol if it follows a redirect, and gives no sign if the app refuses it. After this
    /// long the redirect counts as refused, and its own response is delivered.
    private static let redirectSeconds = 5.0

    private static let redirectCountKey = "Seedbed.redirectCount"
    private static let leftOriginKey = "Seedbed.hasLeftOrigin"

    private weak var owner: SeededURLProtocol?
    private let binding: ProtocolBinding
    private let runLoop: CFRunLoop = CFRunLoopGetCurrent()
    private let modes = Array(Set([RunLoop.Mode.default, RunLoop.current.currentMode ?? .default].map(\.rawValue)))
    /// Used only on the loading thread.
    private var isOver = false

    /// Foundation calls the app's delegate itself, so there is no use for the scope.
    init(_ owner: SeededURLProtocol, binding: ProtocolBinding, scope: Scope?) {
        self.owner = owner
        self.binding = binding
    }

    /// Every kind of HTTP task can be answered here.
    var reasonToFail: String? { nil }

    /// An upload's body should arrive as a stream. If it does not, it must not pass for an empty one.
    var requestBody: RequestBody {
        guard let owner, owner.task is URLSessionUploadTask, owner.request.httpBody == nil,
            owner.request.httpBodyStream == nil,
            owner.request.value(forHTTPHeaderField: "Content-Length") != "0"
        else { return .inRequest }
        return .hidden
    }

    /// Each redirect starts a new protocol instance, so what came before travels in the request.
    var redirects: Redirect.History {
        Redirect.History(
            count: owner?.request[property: Self.redirectCountKey] ?? 0,
            hasLeftOrigin: owner?.request[property: Self.leftOriginKey] == 1)
    }

    static func followsStubbedRedirect(_ request: URLRequest) -> Bool { request[property: redirectCountKey] != nil }

    /// Foundation adds no cookies before a protocol gets the request.
    func requestAsWritten(_ request: URLRequest) -> URLRequest { request }

    func enter(_ start: () -> Void) { start() }

    func stop() -> Bool {
        isOver = true
        return true
    }

    func receive(_ response: URLResponse, isFirstHopOnNetwork: Bool) {
        tell { $0.urlProtocol($1, didReceive: response, cacheStoragePolicy: .notAllowed) }
    }

    func receive(_ data: Data) { if !data.isEmpty { tell { $0.urlProtocol($1, didLoad: data) } } }

    func finish(_ error: (any Error)?) {
        tell { client, owner in
            self.isOver = true
            if let error {
                client.urlProtocol(owner, didFailWithError: error)
            } else {
                client.urlProtocolDidFinishLoading(owner)
            }
        }
    }

    func send(_ request: OutgoingRequest, as upstream: UpstreamRequest) {
        upstream.challengeHook.exchange { challenge, answer in self.raise(challenge, answer: answer) }
        binding.client.send(request.complete, as: upstream)
    }

    func approve(_ redirect: Redirect, decide: @escaping @Sendable (URLRequest?) -> Void) {
        var next = redirect.request
        next[property: Self.redirectCountKey] = redirect.history.count
        next[property: Self.leftOriginKey] = redirect.history.hasLeftOrigin ? 1 : 0
        tell { [next] client, owner in
            client.urlProtocol(owner, wasRedirectedTo: next, redirectResponse: redirect.response)
            DispatchQueue.global().asyncAfter(deadline: .now() + Self.redirectSeconds) { decide(nil) }
        }
    }

    /// Puts a real server's challenge to the app's delegate.
    private func raise(
        _ challenge: URLAuthenticationChallenge,
        answer: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        let sender = ChallengeSender(answer: answer)
        tell {
            $0.urlProtocol(
                $1, didReceive: URLAuthenticationChallenge(authenticationChallenge: challenge, sender: sender))
        }
    }

    private func tell(_ event: @escaping @Sendable (any URLProtocolClient, SeededURLProtocol) -> Void) {
        CFRunLoopPerformBlock(runLoop, modes as CFArray) { [self] in
            if !isOver, let owner, let client = owner.client { event(client, owner) }
        }
        CFRunLoopWakeUp(runLoop)
    }
}

/// Carries the delegate's answer back to the real session.
private final class ChallengeSender: NSObject, URLAuthenticationChallengeSender, Sendable {
    private let answer: @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void

    init(answer: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void) {
        self.answer = answer
    }

    func use(_ credential: URLCredential, for challenge: URLAuthenticationChallenge) {
        answer(.useCredential, credential)
    }
    func continueWithoutCredential(for challenge: URLAuthenticationChallenge) { answer(.useCredential, nil) }
    func cancel(_ challenge: URLAuthenticationChallenge) { answer(.cancelAuthenticationChallenge, nil) }
    func performDefaultHandling(for challenge: URLAuthenticationChallenge) { answer(.performDefaultHandling, nil) }
    func rejectProtectionSpaceAndContinue(with challenge: URLAuthenticationChallenge) {
        answer(.rejectProtectionSpace, nil)
    }
}
#endif
