/// Holds the access token. However many requests find it expired, it is refreshed once.
actor Account {
    /// A real app would read it from the keychain.
    private(set) var token = "old"
    private var refreshing: Task<String, any Error>?

    /// A token other than the one that the server has just refused.
    func token(replacing refused: String, refresh: @escaping @Sendable () async throws -> String) async throws -> String
    {
        if token != refused { return token }
        if let refreshing { return try await refreshing.value }
        let task = Task { try await refresh() }
        refreshing = task
        defer { refreshing = nil }
        token = try await task.value
        return token
    }
}
