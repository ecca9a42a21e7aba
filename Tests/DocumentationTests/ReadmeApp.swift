import Seedbed

struct PostAPI {
    var session = Config.urlSession  // In place of URLSession.shared.
    let ownSession = URLSession(configuration: Config.sessionConfiguration(.default))  // Or for a session of your own.

    func posts() async throws -> [Post] {
        let (data, _) = try await session.data(from: URL(string: "https://api.example.com/posts")!)
        return try JSONDecoder().decode([Post].self, from: data)
    }
}
