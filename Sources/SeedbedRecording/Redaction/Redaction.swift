import SeedbedCore

/// Which values are secrets that must not be written to disk.
///
/// By default a value's name and shape decide together: see <doc:Recording>. Case, `-` and `_` make no difference to
/// a name.
///
/// ```swift
/// try network.saveRecording(to: "feed.json", redaction: Redaction(adding: ["email"], exempting: ["demo_key"]))
/// ```
public struct Redaction: Sendable {
    let added: [String]
    let exempt: [String]

    /// The default rules, except that every value of an `added` name is a secret, and none of an `exempt` one is.
    public init(adding added: [String] = [], exempting exempt: [String] = []) {
        self.added = added
        self.exempt = exempt
    }
}
