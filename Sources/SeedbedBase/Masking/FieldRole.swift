#if HAS_ENGINE
/// What a random-looking value is for, going by its field's name or its place, when the name is not that of a secret.
package enum FieldRole: Sendable {
    /// The name gives no hint, so the value may be a secret.
    case unknown
    /// It may be the number of a payment card.
    case card
    /// An id, a cursor or a checksum. The value stays, here and wherever else it stands.
    case identifier
    /// A segment of a path, which most often is an id. It is redacted only if the same value is a secret elsewhere.
    case segment
    /// A public value, such as a version, a picture or a nonce. It is redacted only if it is a secret elsewhere.
    case ordinary

    // These count at the end of a name, however it is divided: `userid`, `endCursor`.
    private static let identifierEndings = wordSet(
        """
        id ids identifier identifiers cursor cursors marker continuation hash hashes checksum checksums digest digests
        etag fingerprint thumbprint integrity revision
        """)
    private static let identifierWords = wordSet(
        """
        pk sku skus isbn ean gtin upc asin isin vin slug handle arn urn did ref reference sha shas md crc commit commits
        tree head parent parents rev version next prev previous after before since until offset page
        """)
    /// Before `number`, these make it an id.
    private static let numbered = wordSet("order tracking invoice serial reference ticket part model phone build")
    private static let ordinaryWords = wordSet(
        """
        number no name names username filename file path host hostname domain bucket title label type kind format model
        tag tags class branch region locale color image images img icon avatar photo picture thumbnail thumb logo emoji
        polyline points geometry agent trace traceparent tracestate span boundary barcode match
        """)
    /// The public parts of a JSON Web Key (RFC 7518, section 6), whose digits `FieldName` sets apart.
    private static let publicKeyParts = wordSet("n e x y xc xt xts")
    private static let cardEndings = wordSet(
        "card cardnumber cardnum cardno ccnumber ccnum primaryaccountnumber")

    /// - Parameter words: The name's words, without digits and without the fillers at its end.
    init(_ words: [String], of name: String) {
        guard let last = words.last else {
            self = .unknown
            return
        }
        let joined = words.joined()
        let qualifier = words.dropLast().last ?? ""
        if last == "pan" || last == "cc" || Self.cardEndings.contains(where: joined.hasSuffix) {
            self = .card
        } else if Self.identifierWords.contains(last) || Self.identifierEndings.contains(where: joined.hasSuffix)
            || last == "number" && Self.numbered.contains(qualifier) || Vocabulary.isPublic(last, after: qualifier)
        {
            self = .identifier
        } else if Self.ordinaryWords.contains(last) || Self.publicKeyParts.contains(joined) {
            self = .ordinary
        } else {
            let fresh = FreshName(FieldName(name), isUnderscore: false)
            self = [.cacheBuster, .nonce, .possibleNonce].contains(fresh) ? .ordinary : .unknown
        }
    }
}
#endif
