extension XCTestCase {
    /// Makes every session answer from `stubs` until the test ends, on every thread and queue.
    ///
    /// A request that no stub matches fails, and fails the test at this line, unless the stubs' `unmatched` says
    /// `network`. A call in a test nests inside one in `setUp`.
    ///
    /// ```swift
    /// let network = try useStubs([.get("/posts").json("[]")])
    /// _ = try await loadPosts()
    /// try network.verify(.get("/posts"))
    /// ```
    @discardableResult
    public func useStubs(_ stubs: Stubs = Stubs(), file: StaticString = #filePath, line: UInt = #line) throws
        -> StubNetwork
    {
        let scope = try StubScope(stubs, reach: .ambient, site: CallSite(file, line))
        XCTestBridge.atTeardown(of: self, watching: scope.network) { scope.end() }
        return scope.network
    }

    /// Serves `stubs` to `app` from this process until the test ends. Launch the app afterwards.
    ///
    /// The test fails at this line if a request misses, or if the app never attaches.
    ///
    /// ```swift
    /// let network = try serveLive([.get("/posts").json("[]")], to: app)
    /// app.launch()
    /// try network.waitForRequest(.get("/posts"))
    /// ```
    @MainActor
    @discardableResult
    public func serveLive(
        _ stubs: Stubs = Stubs(), to app: some LaunchTarget, file: StaticString = #filePath, line: UInt = #line
    ) throws -> StubNetwork {
        let site = CallSite(file, line)
        let server = try app.startLive(stubs, site: site)
        XCTestBridge.atTeardown(of: self, watching: server.network) { server.stop(site: site) }
        return server.network
    }
}
