#if HAS_ENGINE
extension StubRequest {
    /// One part of a `multipart/form-data` body: a file, or a plain field.
    public struct Part: Sendable, Equatable {
        /// The name of the form's field.
        public let name: String
        /// The file's name, or `nil` for a plain field.
        public let fileName: String?
        /// The part's `Content-Type`, if it has one.
        public let mediaType: String?
        /// The bytes, as they were sent.
        public let data: Data

        /// The bytes as text, or `nil` if they are not UTF-8.
        public var text: String? { String(exactly: data) }
    }

    /// The parts of a multipart upload, in order. Any other request has none.
    public var parts: [Part] {
        let body = (try? decodedBody) ?? Data()
        return (FormField.parts(in: body, type: header("Content-Type")) ?? []).map {
            Part(name: $0.name, fileName: $0.fileName, mediaType: $0.mediaType, data: Data(body[$0.content]))
        }
    }

    /// The first part of a multipart upload that is called `name`.
    ///
    /// ```swift
    /// let photo = try #require(request.part("photo"))
    /// #expect(photo.fileName == "me.png" && photo.mediaType == "image/png" && photo.data == bytes)
    /// ```
    public func part(_ name: String) -> Part? { parts.first { $0.name == name } }
}
#endif
