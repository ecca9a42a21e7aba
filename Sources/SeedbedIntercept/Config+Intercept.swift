@_exported import Seedbed

extension Config {
    /// Makes every new session of an app behave as if its configuration came from `Config.sessionConfiguration`, also
    /// in code that has never heard of Seedbed.
    ///
    /// ```swift
    /// Config.interceptAllSessions()
    /// let response = await AF.request("https://api.example.com/posts").serializingData().response
    /// ```
    ///
    /// Call it first thing in an app that a UI test launches, or that has a demo. A unit test needs no call, as the test
    /// products make it when they are loaded. Calling it again is harmless, and it cannot be undone. It does nothing in
    /// production, or where seeds are ignored, unless the app prepares a demo.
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
    /// Linux, it says so on standard error, and fails a live test or the test in whose scope it was called.
    ///
    /// On Apple's platforms the module replaces the two class methods that make a session, and a task's `resume`. On
    /// Linux it defines the symbols of the two initializers, so a session's dynamic type is a private subclass, and it
    /// cannot be linked together with a static Foundation.
    public static func interceptAllSessions() {
        #if HAS_ENGINE
        Interception.begin(installing: SessionHooks.install, limit: SessionHooks.limit)
        #endif
    }
}
