import SeedbedIntercept

/// An app for child-process tests. Each line of its input is `[METHOD ]URL[ BODY]`, and gets one line of output.
///
/// `--concrete` uses the second door, `--digest` prints a body's length and sum, and `--type` adds its media type.
/// `--shared` and `--own` intercept all sessions, and use `URLSession.shared` or a session that `Config` never saw.
@main
enum Probe {
    static let arguments = Set(CommandLine.arguments)

    static func main() async {
        Config.allowSeedsInRelease()
        if arguments.contains("--shared") || arguments.contains("--own") { Config.interceptAllSessions() }
        let session = makeSession()
        while let line = readLine() {
            let answer = line == "mode" ? mode : await load(line, with: session)
            try? FileHandle.standardOutput.write(contentsOf: Data((answer + "\n").utf8))
        }
    }

    static func makeSession() -> any URLSessionProtocol {
        if arguments.contains("--concrete") { return URLSession(configuration: Config.sessionConfiguration()) }
        if arguments.contains("--shared") { return URLSession.shared }
        return arguments.contains("--own") ? URLSession(configuration: .ephemeral) : Config.urlSession
    }

    static var mode: String {
        Config.mode == .production ? "production" : Config.mode == .uiTesting ? "uiTesting" : "unitTesting"
    }

    static func load(_ line: String, with session: any URLSessionProtocol) async -> String {
        let words = (line.hasPrefix("http") ? "GET " + line : line).split(separator: " ", maxSplits: 2).map(String.init)
        guard words.count > 1, let url = URL(string: words[1]) else { return "bad line" }
        // On a busy machine, its test may take more than the usual minute to get its turn.
        var request = URLRequest(url: url, timeoutInterval: 600)
        request.httpMethod = words[0]
        if words.count > 2 { request.httpBody = Data(words[2].utf8) }
        do {
            let (data, response) = try await session.data(for: request)
            let body = arguments.contains("--digest") ? digest(data) : String(decoding: data, as: UTF8.self)
            let type = arguments.contains("--type") ? response.mimeType : nil
            return ["\((response as? HTTPURLResponse)?.statusCode ?? 0)", type, body.isEmpty ? nil : body].compactMap {
                $0
            }.joined(separator: " ")
        } catch {
            return
                "error \((error as? URLError)?.errorCode ?? 0): \(error.localizedDescription.replacingOccurrences(of: "\n", with: " | "))"
        }
    }

    static func digest(_ data: Data) -> String {
        let sum = data.withUnsafeBytes { bytes in
            stride(from: 0, to: bytes.count, by: 997).reduce(0) { $0 + Int(bytes[$1]) }
        }
        return "\(data.count) bytes, sum \(sum)"
    }
}
