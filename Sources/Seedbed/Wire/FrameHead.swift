#if HAS_ENGINE
import SeedbedEngine

/// All of a `Message` except its body, in the form that travels as JSON.
///
/// Every live request pays for two heads, so the types in here use `nil` for a usual value, which is then not sent.
/// `hello` and `refusal` must not change: they are how two versions find out that they differ.
enum FrameHead: Codable {
    case hello(version: Int, token: String, client: String)
    case welcome(lastID: Int)
    /// The body is the reason.
    case refusal
    case request(id: Int, RequestHead)
    case outcome(id: Int, OutcomeHead)
    case responseHead(id: Int, ReplyHead)
    case responseData(id: Int)
    /// `errorCode` is a `URLError` code's raw value, or `nil` if the response is complete.
    case responseEnd(id: Int, errorCode: Int?)
    /// Seedbed itself has failed the request.
    case responseRefused(id: Int, message: String)
    case receipt(id: Int)
    case socketOpen(id: Int, headers: [Header])
    case socketMessage(id: Int, isText: Bool, isFromApp: Bool)
    case socketClose(id: Int, code: Int, reason: String, isFromApp: Bool)
    case complaint(text: String, isMiss: Bool)
    case policy(allowsNetwork: Bool)

    static let damage = SeedbedError(.socketFailed, "a frame is damaged")

    /// Throws unless the numbers that a peer sent are ones that a response can have.
    static func check(status: Int?, bytesPerSecond: Int?, delay: Double?) throws {
        guard (0...999).contains(status ?? 0), (bytesPerSecond ?? 1) > 0, isValid(delay: delay ?? 0) else {
            throw damage
        }
    }

    static func isValid(delay: Double) -> Bool { delay >= 0 && delay <= Limits.delaySeconds }
}
#endif
