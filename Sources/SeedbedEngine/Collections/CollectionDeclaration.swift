#if HAS_ENGINE
/// A collection in a set of stubs. Each engine reads it into a store of its own.
package struct CollectionDeclaration: Sendable {
    package let source: RequestPattern.Source
    /// The collection as a stub file has it, given the encoder of its set.
    package let text: @Sendable (JSONEncoder?) throws -> Data
    package var encoder = Stubs.currentEncoder
    /// The decoder of its set.
    package var decoder: JSONDecoder?
    package var allowsExtraQuery = false
    /// Throws if an item is not of the Swift type that the collection was declared with, given the coding of its set.
    package var checkType: (@Sendable (JSON, JSONCoding) throws -> Void)?

    package init(source: RequestPattern.Source, text: @escaping @Sendable (JSONEncoder?) throws -> Data) {
        (self.source, self.text) = (source, text)
    }
}
#endif
