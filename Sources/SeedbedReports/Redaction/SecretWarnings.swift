import SeedbedEngine

/// Finds the secrets in stubs that show by their shape alone.
package enum SecretWarnings {
    /// One sentence for each stub that holds a JWT or a private key.
    package static func warnings(for stubs: Stubs) -> [String] {
        stubs.all.compactMap { stub in
            let request = stub.pattern.url + " " + JSON.object(stub.pattern.conditions.members).compactText()
            let texts = [Data(request.utf8)] + stub.responses.flatMap(texts)
            guard let kind = texts.lazy.compactMap({ kindOfSecret(in: [UInt8]($0)) }).first else { return nil }
            return "\(stub) holds \(kind). If it is real, revoke it, and record again or put a placeholder there."
        }
    }

    private static func texts(of response: StubResponse) -> [Data] {
        let reply = response.reply
        let script = response.script.map { Data($0.json.compactText().utf8) } ?? Data()
        return [reply.body, script] + reply.headers.map { Data($0.value.utf8) }
    }

    private static func kindOfSecret(in original: [UInt8]) -> String? {
        let bytes = Unescaped(original).bytes
        guard Redactor.privateKeys(in: bytes).isEmpty else { return "a private key" }
        let tokens = bytes.lazy.split { !$0.isNameCharacter && $0 != ASCII.period }.filter { $0.count >= 20 }
        let hasJWT = tokens.contains { token in
            let text = String(lossy: token).trimmingCharacters(in: ["."])
            return ValueShape.isJWT(text) && !Placeholder.occurs(in: text)
        }
        return hasJWT ? "a JWT" : nil
    }
}
