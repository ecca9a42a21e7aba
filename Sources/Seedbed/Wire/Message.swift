#if HAS_ENGINE
import SeedbedEngine

/// What an app and its test say to each other.
///
/// A frame is two 32-bit big-endian lengths, then the fields, then the body. The body stands apart so that a large
/// one is never copied into or out of a frame. `hello` and `refusal` keep their layout in every version.
package enum Message: Sendable {
    package static let version = 4

    /// The app's first frame. `client` names the app's process across reconnections.
    case hello(version: Int, token: String, client: String)
    /// `lastID` is the last request that the test has from this client; later ones can safely be sent again.
    case welcome(lastID: Int)
    case refusal(String)
    case request(id: Int, StubRequest)
    case outcome(id: Int, Outcome)
    /// From the app, what it has got of an answer that takes time, or that it has given up. From the test, a push.
    case event(id: Int, ResponseEvent)
    /// The journal has the request's end.
    case receipt(id: Int)
    /// The app has got a WebSocket's 101, with these headers.
    case socketOpen(id: Int, [Header])
    /// From the app, what it or a real server did on a WebSocket. From the test, what the stub or the test did.
    case socketEvent(id: Int, SocketEvent, isFromApp: Bool)
    /// What only the app can see: that requests get past the stubs, which counts as a miss, or a mere warning.
    case complaint(String, isMiss: Bool)
    /// The app was launched with `SEEDBED_UNMATCHED`, which holds for its requests whatever the stubs say.
    case policy(Stubs.Unmatched)

    /// The first field of a frame.
    private enum Kind: Int {
        case hello = 1
        case welcome, refusal, request, outcome, event, receipt, socketOpen, socketEvent, complaint, policy
    }

    /// The frame, in one or two pieces.
    package var encoded: [Data] {
        var fields = FieldWriter()
        var body = Data()
        switch self {
        case .hello(let version, let token, let client):
            fields.write(Kind.hello.rawValue, version)
            fields.write(token, client)
        case .welcome(let lastID): fields.write(Kind.welcome.rawValue, lastID)
        case .refusal(let reason):
            fields.write(Kind.refusal.rawValue, 0)
            fields.write(reason)
        case .request(let id, let request):
            fields.write(Kind.request.rawValue, id, request.isBodyHidden ? 1 : 0, request.isProbe ? 1 : 0)
            fields.write(request.obstacle ?? "", request.method, request.url)
            fields.write(request.headers.map { Header($0.key, $0.value) })
            fields.write(Int(request.cachePolicy.rawValue), Int(min(request.timeout, 1e9) * 1e6))
            body = request.body
        case .outcome(let id, let outcome):
            fields.write(Kind.outcome.rawValue, id, outcome.isMiss ? 1 : 0)
            fields.write(outcome.answerer, outcome.explanation ?? "")
            body = fields.write(outcome.kind)
        case .event(let id, let event):
            fields.write(Kind.event.rawValue, id)
            body = fields.write(event)
        case .receipt(let id): fields.write(Kind.receipt.rawValue, id)
        case .socketOpen(let id, let headers):
            fields.write(Kind.socketOpen.rawValue, id)
            fields.write(headers)
        case .socketEvent(let id, let event, let isFromApp):
            fields.write(Kind.socketEvent.rawValue, id, isFromApp ? 1 : 0)
            body = fields.write(event)
        case .complaint(let text, let isMiss):
            fields.write(Kind.complaint.rawValue, isMiss ? 1 : 0)
            fields.write(text)
        case .policy(let policy): fields.write(Kind.policy.rawValue, policy == .network ? 1 : 0)
        }
        let head = fields.frame(bodyLength: body.count)
        return body.count > 16 << 10 ? [head, body] : [head + body]
    }

    /// Reads one frame. Neither of its parts may be longer than `limit`.
    package init(from reader: ByteReader, limit: Int = Limits.bytes) throws {
        let lengths = try reader.read(8).withUnsafeBytes { UInt64(bigEndian: $0.loadUnaligned(as: UInt64.self)) }
        let (fieldLength, bodyLength) = (Int(lengths >> 32), Int(lengths & 0xFFFF_FFFF))
        guard max(fieldLength, bodyLength) <= limit else {
            throw Limits.exceeded("a frame", size: max(fieldLength, bodyLength), limit: limit)
        }
        var fields = FieldReader(Array(try reader.read(fieldLength)))
        let body = try reader.read(bodyLength)
        let (kind, number) = (try fields.integer(), try fields.integer())
        switch Kind(rawValue: kind) {
        case .hello: self = .hello(version: number, token: try fields.text(), client: try fields.text())
        case .welcome: self = .welcome(lastID: number)
        case .refusal: self = .refusal(try fields.text())
        case .request:
            let (isBodyHidden, isProbe, obstacle) = (
                try fields.integer() == 1, try fields.integer() == 1, try fields.text()
            )
            var request = StubRequest(method: try fields.text(), url: try fields.text(), body: body)
            for header in try fields.headers() { request.headers[header.name] = header.value }
            request.cachePolicy = .init(rawValue: UInt(try fields.integer(upTo: .max))) ?? .useProtocolCachePolicy
            request.timeout = Double(try fields.integer(upTo: .max)) / 1e6
            request.isBodyHidden = isBodyHidden
            request.isProbe = isProbe
            request.obstacle = obstacle.isEmpty ? nil : obstacle
            self = .request(id: number, request)
        case .outcome:
            let (isMiss, answerer, explanation) = (try fields.integer() == 1, try fields.text(), try fields.text())
            var outcome = Outcome(try fields.outcomeKind(body: body), answerer: answerer)
            outcome.isMiss = isMiss
            outcome.explanation = explanation.isEmpty ? nil : explanation
            self = .outcome(id: number, outcome)
        case .event: self = .event(id: number, try fields.event(body: body))
        case .receipt: self = .receipt(id: number)
        case .socketOpen: self = .socketOpen(id: number, try fields.headers())
        case .socketEvent:
            let isFromApp = try fields.integer() == 1
            self = .socketEvent(id: number, try fields.socketEvent(body: body), isFromApp: isFromApp)
        case .complaint: self = .complaint(try fields.text(), isMiss: number == 1)
        case .policy: self = .policy(number == 1 ? .network : .fail)
        case nil: throw FieldReader.damage
        }
    }
}
#endif
