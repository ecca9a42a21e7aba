import SeedbedEngine

/// Which values are secrets that must not be written to disk.
///
/// By default a value's name and shape decide together. Case, `-` and `_` make no difference to a name.
///
/// ```swift
/// try network.saveRecording(to: "feed.json", redaction: Redaction(adding: ["email"], exempting: ["demo_key"]))
/// ```
///
/// Misses, logs and breaches mask by the same rule. Under each of these names, a recording loses:
///
/// - `password`, `pin`, `otp`, `ssn`, `secret`, the header `Authorization`: every value, however short or plain, but a
///   server's label or message, such as `Mot de passe`.
/// - `token`, `api_key`, `credentials`, `session_id`, `code_verifier`: every value but a count, a URL, a media type, a
///   time, or a ticker as in `token=ETH`.
/// - `tokens`: every value but those and plain words.
/// - `key`, `code`, `session`, `auth`, `signature`, `appid`, a subprotocol, and `token_type` or `password_url`: a value
///   that looks generated.
/// - `code`, with 4 to 8 digits that the app sends: the value, if the request speaks of signing in, a phone or an
///   email. A short `key=demo42` that the app sends goes too.
/// - A cookie: every value but a plain preference, such as `theme=dark`.
/// - An id, a cursor or a checksum, such as `userId`, `page_token`, `after`, `sha` or `etag`, and a segment of a path:
///   only a JWT, a private key, a well-known service's key, and a URL's credentials.
/// - Something that is there to be seen, such as `name`, `image`, `nonce` or an HTML class: those, and a card number.
/// - Any other, and a segment after a word such as `invite`: all of those, and a value of 12 characters or more that
///   looks generated. It stays if the same value stands under the name of an id, or under one that is exempt, and
///   so does a reference such as `"customer": "cus_…"` where ids have such prefixes.
///
/// Names are found in headers, URLs, JSON (also in name and value pairs, in a JSON Patch and inside strings), forms,
/// multipart bodies, XML, property lists, HTML, YAML, CSV, event streams, socket messages and the strings of scripts.
/// They are also found in binary property lists, MessagePack and CBOR.
///
/// A secret then goes wherever else it stands in the recording: as it is, escaped, or inside base64 or hexadecimal
/// digits. That leaves out one of under 6 characters and a plain word of under 16 letters, or 8 for a password, since
/// they turn up by chance. One of under 10 digits goes only beside a word such as `code` or `pin`, and never from
/// another JSON number. The summary names each place that changed. A host and a media type never change. Nor does a
/// field's name that happens to equal a plain password, and a warning then names the request. `seedctl check` warns of
/// a JWT or a private key.
///
/// Binary property lists, MessagePack, CBOR, protobuf and gRPC are written again with the placeholder in them. Any
/// other binary body, part or message is searched, also inside gzip, deflate and zip, and is left out if it holds a
/// secret. So is one in Brotli or a damaged property list, and, once any secret is known, a file in Zstandard, xz or
/// the like, which cannot be searched. A request that lost a body fails on replay with the reason. To keep such an
/// answer, exempt the last segment of its path, such as `model.xz`.
///
/// Where requests with different answers differ only in a generated value of the app's own, a recording keeps at most
/// its last three characters, to tell them apart.
///
/// Each secret has a placeholder of its own, numbered in the order of the routes, which an app can decode as it would
/// the secret:
///
/// - Text: `REDACTED`, `REDACTED0001`, …
/// - A generated value under a name that says nothing: `REDACTED` and digits, of the same length.
/// - A number, digits or a card number: its number.
/// - A UUID, or hexadecimal digits: one of the same length that starts with `5edac7ed`.
/// - Padded base64: base64 of the same length.
/// - A JWT: its header and claims, with an expiry in 2099 and no valid signature.
/// - A private key: its armour around a placeholder.
public struct Redaction: Sendable {
    package let added: [String]
    package let exempt: [String]

    /// The default rules, except that every value of an `added` name is a secret, and none of an `exempt` one is.
    public init(adding added: [String] = [], exempting exempt: [String] = []) {
        self.added = added
        self.exempt = exempt
    }
}
