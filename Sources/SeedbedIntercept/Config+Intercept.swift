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
    /// nothing in production, or where seeds are ignored, unless the app prepares a demo.
    ///
    /// From then on, while a scope with `unmatched: .fail` is open, a request that belongs to no scope fails, unless it
    /// goes to a `StubServer` of this process.
    ///
    /// A release build without the trait `SeedsInRelease` holds only the empty function.
    ///
    /// What it cannot see, and what to do instead:
    ///
    /// - A session made before the call, other than `URLSession.shared`: call it earlier.
    /// - A background session, a web view, or a client that is not built on `URLSession`: use <doc:Server>.
    /// - On Linux, a session made by optimized code: test a debug build.
    /// - On Linux, an instance of your own subclass of `URLSession`: give it ``Config/sessionConfiguration(_:)``.
    ///
    /// The call checks itself by making a session with each initializer. If one gets past, as in a release build on
    /// Linux, it says so on standard error, and fails the test in whose scope it was called. A live test fails under
    /// `unmatched: .fail`, and otherwise gets a warning.
    ///
    /// On Apple's platforms the module replaces the two class methods that make a session, and registers a protocol for
    /// the shared one. That code has not been run. On Linux it defines the symbols of the two initializers, so a
    /// session's dynamic type is a private subclass, and it cannot be linked together with a static Foundation. There
    /// it has been tried on Alamofire 5.12 and MacPaw's OpenAI, unmodified. Neither is part of the suite, which has a
    /// small client with their habits.
    public static func interceptAllSessions() {
        #if HAS_ENGINE
        Interception.begin(installing: SessionHooks.install, limit: SessionHooks.limit)
        #endif
    }
}
