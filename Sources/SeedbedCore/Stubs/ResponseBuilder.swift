#if HAS_ENGINE
import Foundation

/// The ways to shape a response, which ``Stub`` and ``StubResponse`` share.
///
/// None of them throws. A mistake, such as a missing file, is thrown with its line where the stubs are used.
public protocol ResponseBuilder: Sendable {
    /// The response that the next call changes. In a stub with a sequence, it is the last.
    var response: StubResponse { get set }
}

// MARK: Status, headers and body

extension ResponseBuilder {
    /// Sets the status, from 200 to 599.
    public func status(_ status: Int) -> Self { changing { $0.reply.status = status } }

    /// Adds a header. Call it again to repeat a name, as for `Set-Cookie`.
    public func header(_ name: String, _ value: String) -> Self {
        changing { $0.reply.headers.append(Header(name, value)) }
    }

    /// Answers with the encoding of `value`. Without an encoder, keys are sorted.
    public func json(_ value: some Encodable, encoder: JSONEncoder? = nil) -> Self {
        changing { $0.reply.setBody(try encodeJSON(value, with: encoder), mediaType: MediaType.json) }
    }

    /// Answers with this JSON text, byte for byte. It must be valid; serve broken JSON with ``text(_:)``.
    public func json(_ text: String) -> Self { json(Data(text.utf8)) }

    /// Answers with these bytes, which must be valid JSON.
    public func json(_ data: Data) -> Self {
        changing {
            try JSONReader.read(data, name: "the JSON body") { try $0.skip() }
            $0.reply.setBody(data, mediaType: MediaType.json)
        }
    }

    /// Answers with plain text in UTF-8.
    public func text(_ text: String) -> Self { data(Data(text.utf8), contentType: MediaType.text) }

    /// Answers with these bytes.
    public func data(_ data: Data, contentType: String = "application/octet-stream") -> Self {
        changing {
            try Header("Content-Type", contentType).validate()
            $0.reply.setBody(data.startIndex == 0 ? data : Data(data), mediaType: contentType)
        }
    }

    /// Answers with a file, read now. Its extension gives the media type.
    ///
    /// A relative path is looked up beside the calling source file, then in the working directory.
    public func file(_ path: String, relativeTo source: StaticString = #filePath) -> Self {
        changing {
            $0.reply.setBody(try readFile(at: locate(path, beside: source)), mediaType: MediaType.forFile(path))
        }
    }

    /// Answers with a resource of `bundle`, such as `Bundle.module`, read now.
    public func file(_ name: String, in bundle: Bundle) -> Self {
        changing { $0.reply.setBody(try readFile(at: locate(name, in: bundle)), mediaType: MediaType.forFile(name)) }
    }

    /// Redirects to `location`, which may be relative.
    public func redirect(to location: String, status: Int = 302) -> Self {
        self.status(status).header("Location", location)
    }

    /// Passes the request on to the real network, whatever `unmatched` says.
    public func network() -> Self { changing { $0.reply.ending = .network } }
}

// MARK: Time and faults

extension ResponseBuilder {
    /// Waits before answering, for at most an hour.
    public func delay(_ delay: Duration) -> Self { changing { $0.reply.delay = delay.inSeconds } }

    /// Caps the rate at which the body arrives.
    public func bytesPerSecond(_ rate: Int) -> Self { changing { $0.reply.bytesPerSecond = rate } }

    /// Adds a piece to a streamed body, due `delay` after the piece before.
    public func chunk(_ text: String, after delay: Duration = .zero) -> Self {
        changing { $0.reply.appendChunk(text, delay: delay.inSeconds) }
    }

    /// Adds a server-sent event to a `text/event-stream` body, due `delay` after the one before.
    public func event(_ data: String, name: String? = nil, id: String? = nil, after delay: Duration = .zero) -> Self {
        changing {
            var lines = [name.map { "event: \($0)" }, id.map { "id: \($0)" }].compactMap { $0 }
            guard !lines.joined().contains(where: \.isNewline) else {
                throw SeedbedError.invalid("an event's name and id cannot hold a line break")
            }
            let breaks: Set<Character> = ["\n", "\r", "\r\n"]
            lines += data.split(omittingEmptySubsequences: false, whereSeparator: breaks.contains).map { "data: \($0)" }
            $0.reply.appendChunk(lines.joined(separator: "\n") + "\n\n", delay: delay.inSeconds)
            $0.reply.mediaType = "text/event-stream"
        }
    }

    /// Fails the request with `code`, after the chunks if there are any.
    public func error(_ code: URLError.Code) -> Self { changing { $0.reply.ending = .error(code.rawValue) } }

    /// Never finishes, after the chunks if there are any. The request's timeout still fires.
    public func hang() -> Self { changing { $0.reply.ending = .hang } }
}

// MARK: States and code

extension ResponseBuilder {
    /// Sets a state when this response is chosen, which turns on the stubs that ask for it with `when`.
    public func setting(_ state: String) -> Self { changing { $0.setStates.append(state) } }

    /// Clears a state when this response is chosen.
    public func clearing(_ state: String) -> Self { changing { $0.clearedStates.append(state) } }

    /// Keeps the response back until `gate` is released. It needs a scope, a live launch or a server.
    public func held(by gate: ResponseGate) -> Self { changing { $0.gate = gate } }

    /// Answers with what `handler` returns. It needs a scope, a live launch or a server.
    ///
    /// If it throws, the request fails and so does the test. Its task is cancelled when the request is.
    public func respond(_ handler: @escaping @Sendable (StubRequest) async throws -> StubResponse) -> Self {
        changing { $0.handler = handler }
    }

    private func changing(_ change: (inout StubResponse) throws -> Void) -> Self {
        var copy = self
        do {
            try change(&copy.response)
        } catch {
            copy.response.problem = error as? SeedbedError ?? .invalid("\(error)")
        }
        return copy
    }
}
#endif
