import Seedbed

/// The server's list at `/todos`.
struct TodoAPI: Sendable {
    var session: any URLSessionProtocol = Config.urlSession
    var address = "https://api.example.com/todos"
    var tokenAddress = "https://api.example.com/token"
    var retryDelay = Duration.milliseconds(300)
    let account = Account()

    /// Tries three times while the server is busy. A write is never repeated, as the first may have arrived.
    func todos() async throws -> [Todo] {
        var attemptsLeft = 3
        while true {
            attemptsLeft -= 1
            do {
                return try JSONDecoder().decode([Todo].self, from: await send("GET", to: address))
            } catch let error as HTTPClient.StatusError where error.status == 503 && attemptsLeft > 0 {
                try await Task.sleep(for: retryDelay)
            }
        }
    }

    /// The to-do that the server has made of a draft, if it has.
    func todo(madeOf draft: Draft) async throws -> Todo? {
        try JSONDecoder().decode([Todo].self, from: await send("GET", to: "\(address)?key=\(draft.key)")).first
    }

    /// Creates or replaces a to-do, and returns it as the server has it.
    func save(_ draft: Draft) async throws -> Todo {
        let (method, url) = draft.id.map { ("PUT", "\(address)/\($0)") } ?? ("POST", address)
        return try JSONDecoder().decode(Todo.self, from: await send(method, to: url, json: JSONEncoder().encode(draft)))
    }

    func delete(_ todo: Todo) async throws {
        do {
            // The server answers with no body. A page comes from something in between, such as a hotel's Wi-Fi.
            guard try await send("DELETE", to: "\(address)/\(todo.id)").isEmpty else {
                throw URLError(.cannotParseResponse)
            }
        } catch let error as HTTPClient.StatusError where error.status == 404 {
            // It is gone already.
        }
    }

    /// The server has not acted on a request that it refused with a 401, so even a write can be sent again.
    private func send(_ method: String, to address: String, json: Data? = nil) async throws -> Data {
        let token = await account.token
        do {
            return try await send(method, to: address, json: json, token: token)
        } catch let error as HTTPClient.StatusError where error.status == 401 {
            let new = try await account.token(replacing: token) {
                try JSONDecoder().decode(Grant.self, from: await send("POST", to: tokenAddress, json: nil, token: nil))
                    .token
            }
            return try await send(method, to: address, json: json, token: new)
        }
    }

    private struct Grant: Decodable {
        let token: String
    }

    private func send(_ method: String, to address: String, json: Data?, token: String?) async throws -> Data {
        guard let url = URL(string: address) else { throw URLError(.badURL) }
        var request = URLRequest(url: url)
        request.httpMethod = method
        if let token { request.setValue("Bearer \(token)", forHTTPHeaderField: "Authorization") }
        if let json {
            request.httpBody = json
            request.setValue("application/json", forHTTPHeaderField: "Content-Type")
        }
        return try await HTTPClient(session: session).send(request)
    }
}
