import Seedbed

/// The part of the feed's server that needs OAuth: an archive in pages, and private notes.
struct Account {
    private struct Tokens: Decodable {
        let accessToken: String
        let refreshToken: String
    }

    private struct Page: Decodable {
        let posts: [Post]
        let nextPageToken: String?
    }

    private let client = HTTPClient()
    private let base: URL
    private var tokens: Tokens?

    init(base: URL) { self.base = base }

    /// The authorization code flow with PKCE (RFC 6749 and RFC 7636). The server sends the app back to `callback`.
    mutating func signIn(name: String) async throws {
        let proof = ProofKey()
        let state = UUID().uuidString
        let callback = base.appendingPathComponent("oauth/callback").absoluteString
        let items = [
            "response_type": "code", "client_id": "feed", "login_hint": name, "redirect_uri": callback, "state": state,
            "code_challenge": proof.challenge, "code_challenge_method": "S256",
        ]
        let response = try await Config.urlSession.data(from: url("oauth/authorize", items)).1
        let answer = response.url.flatMap { URLComponents(url: $0, resolvingAgainstBaseURL: false) }?.queryItems ?? []
        guard answer.contains(URLQueryItem(name: "state", value: state)),
            let code = answer.first(where: { $0.name == "code" })?.value
        else { throw URLError(.userAuthenticationRequired) }
        try await fetchTokens([
            "grant_type": "authorization_code", "code": code, "code_verifier": proof.verifier, "redirect_uri": callback,
        ])
    }

    mutating func archive() async throws -> [Post] {
        var posts: [Post] = []
        var cursor: String?
        repeat {
            let request = URLRequest(url: url("archive", cursor.map { ["page_token": $0] } ?? [:]))
            let page = try await Self.decoder.decode(Page.self, from: send(request))
            posts += page.posts
            cursor = page.nextPageToken
        } while cursor != nil
        return posts
    }

    /// The note's id lets the server tell a repeat from a new note.
    mutating func save(note text: String) async throws -> Post {
        var request = URLRequest(url: url("notes"))
        request.httpMethod = "POST"
        request.httpBody = try JSONEncoder().encode([
            "id": UUID().uuidString, "at": Date().ISO8601Format(), "text": text,
        ])
        request.setValue("application/json", forHTTPHeaderField: "Content-Type")
        return try await Self.decoder.decode(Post.self, from: send(request))
    }

    /// Refreshes the token once if it has run out.
    private mutating func send(_ request: URLRequest) async throws -> Data {
        guard let tokens else { throw URLError(.userAuthenticationRequired) }
        do {
            return try await client.send(authorized(request))
        } catch let error as HTTPClient.StatusError where error.status == 401 {
            try await fetchTokens(["grant_type": "refresh_token", "refresh_token": tokens.refreshToken])
            return try await client.send(authorized(request))
        }
    }

    private func authorized(_ request: URLRequest) -> URLRequest {
        var copy = request
        copy.setValue(tokens.map { "Bearer \($0.accessToken)" }, forHTTPHeaderField: "Authorization")
        return copy
    }

    private mutating func fetchTokens(_ fields: [String: String]) async throws {
        var request = URLRequest(url: url("oauth/token"))
        request.httpMethod = "POST"
        request.httpBody = Data(Self.form(fields.merging(["client_id": "feed"]) { own, _ in own }).utf8)
        request.setValue("application/x-www-form-urlencoded", forHTTPHeaderField: "Content-Type")
        tokens = try await Self.decoder.decode(Tokens.self, from: client.send(request))
    }

    private func url(_ path: String, _ items: [String: String] = [:]) -> URL {
        let url = base.appendingPathComponent(path)
        return items.isEmpty ? url : URL(string: "\(url.absoluteString)?\(Self.form(items))") ?? url
    }

    private static func form(_ fields: [String: String]) -> String {
        let plain = CharacterSet.alphanumerics.union(CharacterSet(charactersIn: "-._~"))
        return fields.sorted(by: <).map { "\($0)=\($1.addingPercentEncoding(withAllowedCharacters: plain) ?? "")" }
            .joined(separator: "&")
    }

    private static var decoder: JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return decoder
    }
}

extension Account {
    /// The lines to show for `signin NAME`, `archive` or `note TEXT`, or `nil` for another command.
    mutating func obey(_ command: Substring, _ text: String?) async throws -> [String]? {
        switch (command, text) {
        case ("signin", let name?):
            try await signIn(name: name)
            return ["Signed in as \(name)."]
        case ("archive", nil): return try await archive().map { "#\($0.id) \($0.title)" }
        case ("note", let text?): return ["Saved note #\(try await save(note: text).id)."]
        default: return nil
        }
    }
}
