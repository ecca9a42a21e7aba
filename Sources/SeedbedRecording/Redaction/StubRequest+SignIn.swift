import SeedbedCore

extension StubRequest {
    private static let signInWords = wordSet(
        "login signin auth oauth verify verification confirm otp sms mfa phone mobile msisdn email username")

    /// Whether its path, its query or the start of its body speaks of signing in, or of whom a code was sent to.
    var maySignIn: Bool {
        let target = NormalURL(url)?.target ?? url
        let runs = (Array(target.utf8) + [ASCII.space] + Array(body.prefix(1000))).split { !$0.isAlphanumeric }
        return runs.contains { FieldName(String(lossy: $0)).words.contains(where: Self.signInWords.contains) }
    }
}
