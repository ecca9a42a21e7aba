import SeedbedEngine

extension JSON {
    /// To a tenth of a millisecond.
    static func seconds(_ duration: Duration) -> JSON {
        .number(secondsText((duration.inSeconds * 1e4).rounded() / 1e4))
    }

    /// `nil` unless this is a number of seconds that a request could take.
    var duration: Duration? {
        scalarText.flatMap { Double($0) }.flatMap { (0...1e9).contains($0) ? .seconds($0) : nil }
    }

    var wholeNumber: Int? { scalarText.flatMap { Double($0) }.flatMap { Int(exactly: $0) } }

    /// The bytes that a key holds in base64.
    package func bytes(under key: String) throws -> Data? {
        guard let text = self[key]?.string else { return nil }
        guard let data = base64Decoded(text) else { throw SeedbedError.invalid("\"\(key)\" is not base64") }
        return data
    }
}
