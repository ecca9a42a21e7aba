#if HAS_ENGINE
import SeedbedEngine

/// Where a request's body is.
enum RequestBody: Sendable {
    /// In `httpBody` or `httpBodyStream`.
    case inRequest
    case data(Data)
    case file(URL)
    /// In the stream that the closure gives, which may block.
    case stream(@Sendable () -> InputStream?)
    /// There is one, but the platform does not hand it over.
    case hidden

    /// Whether reading may block.
    func isSlow(in request: URLRequest) -> Bool {
        switch self {
        case .file, .stream: true
        case .inRequest, .data, .hidden: request.httpBodyStream != nil
        }
    }

    /// The request as a server would see it, as far as that is known without reading a stream or a file.
    func preview(in request: URLRequest, settings: SessionSettings) -> StubRequest {
        var preview = OutgoingRequest(request, settings: settings, jar: CookieJar()).sent
        switch self {
        case .data(let data): preview.body = data
        case .inRequest: preview.isBodyHidden = request.httpBodyStream != nil
        case .file, .stream, .hidden: preview.isBodyHidden = true
        }
        return preview
    }

    /// The request with its body in `httpBody`, where stubs, redirects and the real session can all read it.
    func read(into request: URLRequest) throws -> URLRequest {
        var request = request
        switch self {
        case .hidden: break
        case .data(let data): request.httpBody = data
        case .inRequest:
            if let stream = request.httpBodyStream { request.httpBody = try Self.drain(stream, url: request.url) }
        case .stream(let supply):
            request.httpBody = try supply().map { try Self.drain($0, url: request.url) }
        case .file(let file):
            do {
                request.httpBody = try readFile(at: file.path)
            } catch let error as SeedbedError {
                let code = error.code == .tooLarge ? NSURLErrorDataLengthExceedsMaximum : NSURLErrorFileDoesNotExist
                throw URLError(code: code, url: request.url, message: error.message)
            }
        }
        let size = request.httpBody?.count ?? 0
        guard size <= Limits.bytes else { throw Self.tooLarge(request.url) }
        guard size == 0 || request.httpMethod != "GET" else {
            throw URLError(
                code: NSURLErrorDataLengthExceedsMaximum, url: request.url, message: "A GET cannot have a body.")
        }
        return request
    }

    private static func drain(_ stream: InputStream, url: URL?) throws -> Data {
        if stream.streamStatus == .notOpen { stream.open() }
        defer { stream.close() }
        var data = Data()
        var buffer = [UInt8](repeating: 0, count: 64 << 10)
        while case let count = stream.read(&buffer, maxLength: buffer.count), count != 0 {
            guard count > 0 else { throw URLError(code: NSURLErrorRequestBodyStreamExhausted, url: url) }
            data.append(buffer, count: count)
            guard data.count <= Limits.bytes else { throw tooLarge(url) }
        }
        return data
    }

    private static func tooLarge(_ url: URL?) -> URLError {
        let message = Limits.exceeded("The request's body", limit: Limits.bytes).message
        return URLError(code: NSURLErrorDataLengthExceedsMaximum, url: url, message: message)
    }
}
#endif
