#if HAS_ENGINE
/// The encoder and the decoder that a set of stubs was given.
package struct JSONCoding: Sendable {
    package let encoder: JSONEncoder?
    package let decoder: JSONDecoder?

    package init(encoder: JSONEncoder?, decoder: JSONDecoder?) { (self.encoder, self.decoder) = (encoder, decoder) }

    /// The coding of a set that is nested in a set with `outer`. If the inner set has an encoder, it inherits nothing,
    /// because the outer decoder might not read what that encoder writes.
    package func inside(_ outer: JSONCoding) -> JSONCoding {
        encoder != nil ? self : JSONCoding(encoder: outer.encoder, decoder: decoder ?? outer.decoder)
    }
}
#endif
