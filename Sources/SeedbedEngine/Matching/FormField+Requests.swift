#if HAS_ENGINE
extension FormField {
    /// The fields of a URL-encoded or multipart body, which may be compressed.
    package static func parse(bodyOf request: StubRequest) -> [FormField] { ParsedRequest(request).form }

    /// The named parts of a `multipart/form-data` body (RFC 7578) as it was sent, or `nil` for another kind of body.
    package static func parts(of request: StubRequest) -> [FormPart]? {
        parts(in: request.body, type: request.header("Content-Type"))
    }
}
#endif
