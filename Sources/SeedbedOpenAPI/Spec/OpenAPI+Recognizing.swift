import SeedbedCore

extension OpenAPI {
    private struct Decided: Error {
        let isSpec: Bool
    }

    /// Whether a file is meant as an OpenAPI or Swagger document, and not as a stub file or a HAR file.
    package static func recognizes(_ data: Data, path: String) -> Bool {
        if ["yaml", "yml"].contains(path.pieces(".").last?.lowercased()) { return true }
        guard let text = try? utf8Text(of: data, name: path) else { return false }
        do {
            try JSONReader.read(text, name: nil, lenient: true) { json in
                try json.object { key, _ in
                    if ["openapi", "swagger", "info", "paths", "components"].contains(key) {
                        throw Decided(isSpec: true)
                    }
                    if ["stubs", "log"].contains(key) { throw Decided(isSpec: false) }
                    try json.skip()
                }
            }
            return false
        } catch {
            if let decided = error as? Decided { return decided.isSpec }
            let lines = text.split { $0 == ASCII.lineFeed || $0 == ASCII.carriageReturn }
            return lines.contains { $0.starts(with: "openapi:".utf8) || $0.starts(with: "swagger:".utf8) }
        }
    }
}
