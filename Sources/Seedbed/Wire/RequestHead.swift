#if HAS_ENGINE
import SeedbedEngine

/// A request without its body, as it travels in a frame.
struct RequestHead: Codable {
    private static let usualTimeout = 60.0
    /// Stands in for an infinite timeout, which JSON cannot spell.
    private static let longestTimeout = 1e9

    private var method: String
    private var url: String
    private var headers: [String: String]?
    private var cachePolicy: UInt?
    private var timeout: Double?
    private var isBodyHidden: Bool?
    private var isProbe: Bool?
    private var reasonToFail: String?

    init(_ request: StubRequest) {
        method = request.method
        url = request.url
        if !request.headers.isEmpty { headers = request.headers }
        if request.cachePolicy != .useProtocolCachePolicy { cachePolicy = request.cachePolicy.rawValue }
        if request.timeout != Self.usualTimeout {
            timeout = request.timeout < Self.longestTimeout ? max(request.timeout, 0) : Self.longestTimeout
        }
        if request.isBodyHidden { isBodyHidden = true }
        if request.isProbe { isProbe = true }
        reasonToFail = request.reasonToFail
    }

    func request(body: Data) throws -> StubRequest {
        var request = StubRequest(method: method, url: url, headers: headers ?? [:], body: body)
        request.cachePolicy = cachePolicy.flatMap { URLRequest.CachePolicy(rawValue: $0) } ?? .useProtocolCachePolicy
        request.timeout = timeout ?? Self.usualTimeout
        guard (0...Self.longestTimeout).contains(request.timeout) else { throw FrameHead.damage }
        request.isBodyHidden = isBodyHidden ?? false
        request.isProbe = isProbe ?? false
        request.reasonToFail = reasonToFail
        return request
    }
}
#endif
