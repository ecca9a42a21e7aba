import SeedbedTesting
import TestSupport

struct DescriptorTests {
    @Test func aProxyOutOfDescriptorsRefusesConnectionsAndGoesOn() async throws {
        let origin = try RealServer { request, socket in
            guard request.target == "/stream" else { return socket.respond("whole") }
            socket.write("HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n")
            socket.write("3\r\none\r\n")
        }
        let variables = ["SEEDCTL": try Launcher.path(of: "seedctl"), "ORIGIN": origin.origin]
        let script = #"ulimit -n 64 && exec "$SEEDCTL" serve --proxy "$ORIGIN""#
        try await Launcher.shell(script, environment: variables).drive { proxy in
            try await proxy.waitForOutput("\n")
            let port = try #require(URL(string: proxy.output.trimmed)?.port)
            let answers = try await onThread {
                let sockets = try (0..<64).map { _ in try Self.get("/stream", port: port) }
                return sockets.map { $0.read(through: "\r\n")?.pieces(" ")[1] ?? "refused" }
            }
            #expect(Set(answers) == ["200", "refused"])
            try await proxy.waitForErrorOutput("refuses connections, as this process has run out of open files")
            // The streams' clients have gone, and the proxy lets go of their requests.
            let streams = answers.count { $0 == "200" }
            await origin.state.wait(timeout: patience) { $0.hangUps >= streams ? () : nil }
            #expect(try await onThread { try Self.get("/last", port: port).read(through: "whole") } != nil)
        }
    }

    private static func get(_ path: String, port: Int) throws -> RawSocket {
        let socket = try RawSocket(connectingTo: port)
        socket.write("GET \(path) HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        return socket
    }
}
