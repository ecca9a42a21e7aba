import SeedbedHost

/// Where an app's stubs live.
package enum StubPlace: CaseIterable, Sendable {
    case scope
    /// In another process, as far as the app can tell: each request goes over the socket.
    case live

    /// Runs `body` with a session of an app that has `stubs` in this place.
    package func run(
        _ stubs: Stubs, door: ClientDoor, isolation: isolated (any Actor)? = #isolation,
        _ body: (any URLSessionProtocol, StubNetwork) async throws -> Void
    ) async throws {
        guard self == .live else {
            return try await withStubs(stubs, isolation: isolation) { try await body(door.session(), $0) }
        }
        let server = try LiveServer(stubs)
        defer { Reporter.record(server.stop(site: CallSite(#filePath, #line))) }
        try await body(door.session(in: Launch(seeds: server.variables)), server.network)
    }
}
