import SeedbedCore

/// Which names hold a secret that must not be written to disk.
///
/// By default they are `Authorization`, every cookie, and each header, query item, form field and JSON key with a
/// name such as token, key, secret or password. Case, `-` and `_` make no difference.
public struct Redaction: Sendable {
    let names: SecretNames

    /// The default names, with `added` ones and without `exempt` ones. A cookie can be exempted by its name.
    public init(adding added: [String] = [], exempting exempt: [String] = []) {
        names = SecretNames(adding: added, exempting: exempt)
    }
}
