#if HAS_ENGINE
import Foundation

/// Decides which header, query, form and JSON names hold a credential.
package struct SecretNames: Sendable {
    package static let standard = SecretNames()

    /// Secret wherever they stand in a name.
    private static let fragments = [
        "token", "secret", "password", "passwd", "passphrase", "passcode", "credential", "authorization", "cookie",
        "signature", "apikey", "accesskey", "privatekey", "authkey", "appkey", "sessionid", "sessionkey",
    ]
    /// Secret only as a whole word of a name: `api_key` is, `keyboard` is not.
    private static let words: Set<String> = ["key", "keys", "auth", "pwd", "pass", "sig", "jwt", "otp", "bearer"]

    private static let exempt = Set(["token_type", "Access-Control-Allow-Credentials"].map { words(of: $0).joined() })

    package func contains(_ name: String) -> Bool {
        let words = Self.words(of: name)
        let joined = words.joined()
        if Self.exempt.contains(joined) { return false }
        if words.contains(where: Self.words.contains) { return true }
        return Self.fragments.contains(where: joined.hasBytes)
    }

    /// The lower-case words of a name in camel case, snake case or kebab case.
    private static func words(of name: String) -> [String] {
        var words: [String] = []
        var word: [UInt8] = []
        var previous: UInt8 = 0
        for (byte, next) in zip(name.utf8, name.utf8.dropFirst() + [0]) {
            let isKept = byte.isAlphanumeric || !byte.isASCII
            // A capital starts a word after a small letter, and before one, as in `AWSKey`.
            let isNewCapital = byte.isUppercase && (previous.isLowercase || next.isLowercase)
            let startsWord = previous.isLetter && (byte.isDigit || isNewCapital)
            if (!isKept || startsWord) && !word.isEmpty {
                words.append(String(lossy: word))
                word.removeAll(keepingCapacity: true)
            }
            if isKept { word.append(byte.lowercased) }
            previous = byte
        }
        return word.isEmpty ? words : words + [String(lossy: word)]
    }
}
#endif
