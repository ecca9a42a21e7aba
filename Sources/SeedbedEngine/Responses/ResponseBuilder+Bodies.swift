#if HAS_ENGINE
// MARK: Status, headers and body

extension ResponseBuilder {
    /// Sets the status, from 200 to 599.
    public func status(_ status: Int) -> Self {
        changing {
            $0.reply.status = status
            $0.hasStatus = true
        }
    }

    /// Adds a header. Call it again to repeat a name, as for `Set-Cookie`. `Content-Type` and `Location` cannot
    /// repeat, so their last value counts.
    public func header(_ name: String, _ value: String) -> Self {
        changing {
            if ["Content-Type", "Location"].contains(where: name.equalsIgnoringCase) {
                $0.reply.headers.removeAll { $0.isNamed(name) }
            }
            $0.reply.headers.append(Header(name, value))
        }
    }

    /// Answers with the encoding of `value`. Without an encoder, it is the set's, or one that sorts keys.
    public func json(_ value: some Encodable, encoder: JSONEncoder? = nil) -> Self {
        json(encodedBy: { try encodeJSON(value, with: encoder) })
    }

    /// Answers with this JSON text, byte for byte. It must be valid; for broken JSON, use ``malformedJSON(_:)``.
    public func json(_ text: String) -> Self { json(Data(text.utf8)) }

    /// Answers with these bytes, which must be valid JSON.
    public func json(_ data: Data) -> Self {
        changing {
            do {
                try JSONReader.read(utf8Text(of: data, name: "the JSON body"), name: "the JSON body") { try $0.skip() }
            } catch let error as SeedbedError {
                throw SeedbedError(error.code, "\(error); to send it so on purpose, use malformedJSON")
            }
            try $0.setBody(data, mediaType: MediaType.json)
        }
    }

    /// Answers with text that claims to be JSON and is not checked, for a test of a broken answer.
    ///
    /// ```swift
    /// Stub.get("/posts").malformedJSON("{")
    /// ```
    public func malformedJSON(_ text: String) -> Self {
        changing { try $0.setBody(Data(text.utf8), mediaType: MediaType.json) }
    }

    /// Answers with plain text, in UTF-8 or in the charset that a `Content-Type` header names.
    public func text(_ text: String) -> Self {
        changing {
            try $0.setBody(Data(text.utf8), mediaType: MediaType.text)
            $0.isText = true
        }
    }

    /// Answers with these bytes. Without `contentType` or such a header, their type is `application/octet-stream`.
    public func data(_ data: Data, contentType: String? = nil) -> Self {
        changing {
            if let contentType {
                try Header("Content-Type", contentType).validate()
                $0.reply.headers.removeAll { $0.isNamed("Content-Type") }
            }
            try $0.setBody(data, mediaType: contentType ?? MediaType.binary)
        }
    }

    /// Answers with a file, read now. Its extension gives the media type.
    ///
    /// A relative path is looked up beside the calling source file, then in the working directory.
    public func file(_ path: String, relativeTo source: StaticString = #filePath) -> Self {
        changing { try $0.setBody(readFile(at: locate(path, beside: source)), mediaType: MediaType.forFile(path)) }
    }

    /// Answers with a resource of `bundle`, such as `Bundle.module`, read now.
    public func file(_ name: String, in bundle: Bundle) -> Self {
        changing { try $0.setBody(readFile(at: locate(name, in: bundle)), mediaType: MediaType.forFile(name)) }
    }

    /// Redirects to `location`, which may be relative. Without `status`, a redirect's status that was set before stays,
    /// and any other becomes 302.
    public func redirect(to location: String, status: Int? = nil) -> Self {
        let earlier = [301, 303, 307, 308].first { $0 == response.reply.status }
        return self.status(status ?? earlier ?? 302).header("Location", location)
    }
}

// MARK: States and gates

extension ResponseBuilder {
    /// Sets a state when this response is chosen, which turns on the stubs that ask for it with `when`.
    ///
    /// ```swift
    /// Stub.post("/login").setting("signed in")
    /// ```
    public func setting(_ state: String) -> Self { changing { $0.setStates.append(state) } }

    /// Clears a state when this response is chosen.
    public func clearing(_ state: String) -> Self {
        changing {
            $0.setStates.removeAll { $0 == state }
            $0.clearedStates.append(state)
        }
    }

    /// Keeps the response back until `gate` is released, and every other gate that it was given. It needs a scope, a
    /// live launch or a server.
    public func held(by gate: ResponseGate) -> Self { changing { $0.gates.append(gate) } }
}

extension StubResponse {
    mutating func setBody(_ data: Data, mediaType: String) throws {
        guard !hasChunks else {
            throw SeedbedError.invalid("this body would replace the chunks before it; give it first, or as a chunk")
        }
        isText = false
        encodeBody = nil
        // Apps expect data that starts at index 0, which a slice does not.
        reply.setBody(data.startIndex == 0 ? data : Data(data), mediaType: mediaType)
    }
}
#endif
