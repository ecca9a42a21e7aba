#if HAS_ENGINE
// The status, the headers, and bodies other than JSON.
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

    /// Adds several headers.
    public func headers(_ fields: [String: String]) -> Self {
        fields.sorted(by: <).reduce(self) { $0.header($1.key, $1.value) }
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
