#if HAS_ENGINE
import SeedbedCore

/// What an app and its test say to each other.
///
/// A frame is two 32-bit big-endian lengths, then the fields, then the body. The body stands apart so that a large
/// one is never copied into or out of a frame. `hello` and `refusal` keep their layout in every version.
package enum Message: Sendable {
    package static let version = 1

    /// The app's first frame. `client` names the app's process across reconnections.
    case hello(version: Int, token: String, client: String)
    /// `lastID` is the last request that the test has from this client; later ones can safely be sent again.
    case welcome(lastID: Int)
    case refusal(String)
    case request(id: Int, StubRequest)
    case outcome(id: Int, Outcome)
    case abandon(id: Int)
    /// What the real network answered.
    case report(id: Int, ResponsePlan)
    /// The report is in the journal.
    case receipt(id: Int)

    /// The frame, in one or two pieces.
    package var encoded: [Data] {
        var fields = FieldWriter()
        var body = Data()
        switch self {
        case .hello(let version, let token, let client):
            fields.write(1, version)
            fields.write(token, client)
        case .welcome(let lastID): fields.write(2, lastID)
        case .refusal(let reason):
            fields.write(3, 0)
            fields.write(reason)
        case .request(let id, let request):
            fields.write(4, id, request.isBodyHidden ? 1 : 0)
            fields.write(request.method, request.url)
            fields.write(request.headers.map { Header($0.key, $0.value) })
            body = request.body
        case .outcome(let id, let outcome):
            fields.write(5, id, outcome.isMiss ? 1 : 0)
            fields.write(outcome.answerer, outcome.explanation ?? "")
            fields.write(outcome.reply)
            body = outcome.reply.body
        case .abandon(let id): fields.write(6, id)
        case .report(let id, let reply):
            fields.write(7, id)
            fields.write(reply)
            body = reply.body
        case .receipt(let id): fields.write(8, id)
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
        switch kind {
        case 1: self = .hello(version: number, token: try fields.text(), client: try fields.text())
        case 2: self = .welcome(lastID: number)
        case 3: self = .refusal(try fields.text())
        case 4:
            let isBodyHidden = try fields.integer() == 1
            var request = StubRequest(method: try fields.text(), url: try fields.text(), body: body)
            for header in try fields.headers() { request.headers[header.name] = header.value }
            request.isBodyHidden = isBodyHidden
            self = .request(id: number, request)
        case 5:
            let (isMiss, answerer, explanation) = (try fields.integer() == 1, try fields.text(), try fields.text())
            var outcome = Outcome(try fields.reply(body: body), answerer: answerer)
            (outcome.isMiss, outcome.explanation) = (isMiss, explanation.isEmpty ? nil : explanation)
            self = .outcome(id: number, outcome)
        case 6: self = .abandon(id: number)
        case 7: self = .report(id: number, try fields.reply(body: body))
        case 8: self = .receipt(id: number)
        default: throw FieldReader.damage
        }
    }
}
#endif
