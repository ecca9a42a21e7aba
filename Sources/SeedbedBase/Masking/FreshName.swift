#if HAS_ENGINE
/// What a name says about whether its value is made anew on each run.
package enum FreshName {
    /// The user named it.
    case ignored
    case cacheBuster
    case nonce
    /// A nonce if the value looks generated. `state` may also be a place.
    case possibleNonce
    case signature
    case time
    /// An id, even if it is a number that could be a time.
    case identifier
    /// A place in a list, which may be or hold a time that the server chose.
    case cursor
    case other

    /// Beside a signature, these say for how long it holds.
    package static let signedDates = wordSet("se st ske skt expires")

    private static let cacheBusters = wordSet(
        "cb cachebust cachebuster cachebreaker bust buster nocache rand random rnd dc ord correlator rsc")
    private static let nonces = wordSet("cnonce codechallenge jti clientmutationid")
    private static let possibleNonces = wordSet("state salt policy idempotencykey traceid traceparent correlationid")
    private static let times = wordSet(
        """
        t ts time timestamp datetime date epoch now at since until from to start end before after when expires expiry
        expiration exp iat created updated modified sent ms millis
        """)

    package init(_ name: FieldName, isUnderscore: Bool) {
        let last = name.words.last ?? ""
        if isUnderscore || Self.cacheBusters.contains(name.joined) {
            self = .cacheBuster
        } else if last == "nonce" || Self.nonces.contains(name.joined) {
            self = .nonce
        } else if Self.possibleNonces.contains(name.joined) {
            self = .possibleNonce
        } else if ["signature", "sig", "sign", "hmac"].contains(last) {
            self = .signature
        } else if ["cursor", "token", "marker", "offset", "continuation"].contains(where: last.hasSuffix) {
            self = .cursor
        } else if ["id", "ids", "number", "phone"].contains(last) {
            self = .identifier
        } else {
            self = name.words.contains(where: Self.times.contains) ? .time : .other
        }
    }
}
#endif
