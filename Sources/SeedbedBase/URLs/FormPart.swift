#if HAS_ENGINE
/// One part of a multipart body.
package struct FormPart: Sendable {
    package let name: String
    package let fileName: String?
    package let mediaType: String?
    /// Where its bytes are in the body.
    package let content: Range<Int>

    package var isFile: Bool { fileName != nil }
}
#endif
