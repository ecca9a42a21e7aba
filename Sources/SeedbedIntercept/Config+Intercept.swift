@_exported import Seedbed

extension Config {
    /// Makes `URLSession.shared` and every new session behave as if their configuration came from
    /// `Config.sessionConfiguration`, also in code that has never heard of Seedbed.
    ///
    /// ```swift
    /// Config.interceptAllSessions()
    /// let response = await AF.request("https://api.example.com/posts").serializingData().response
    /// ```
    ///
    /// Call it first thing in the app, or in a test. Calling it again is harmless, and it cannot be undone. It does
    /// nothing in production, or where seeds are ignored. Where it cannot work, it says so on standard error and fails
    /// the test in whose scope it was called.
    ///
    /// From then on, while a scope with `unmatched: .fail` is open, a request that belongs to no scope fails, unless it
    /// goes to a `StubServer` of this process.
    public static func interceptAllSessions() {
        #if HAS_ENGINE
        Interception.begin(installing: SessionHooks.install, limit: SessionHooks.limit)
        #endif
    }
}
