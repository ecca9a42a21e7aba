import Seedbed
import SeedbedChecks
import SeedbedEngine
import SeedbedIO

/// Serves a network to apps in other processes. The engine stays here, so there is nothing to keep in step.
package final class LiveServer: Sendable {
    package let network: StubNetwork
    private let token = Token()
    private let listener: Listener

    package init(_ stubs: Stubs) throws {
        let network = try StubNetwork(stubs, engine: Engine())
        network.peer.update { $0.hasAttached = false }
        self.network = network
        let clients = Locked<[String: LivePeer]>([:])
        listener = try Listener { [token] socket in
            let reader = ByteReader(socket)
            reader.timeout = 10
            // Until a peer has shown the token, it gets no answer and little memory.
            guard case .hello(let version, let given, let name)? = try? Message(from: reader, limit: 4096),
                token.matches(given)
            else { return }
            let channel = Channel(socket)
            guard version == Message.version else {
                let reason =
                    "the app speaks version \(version) of the live protocol and the test version \(Message.version); "
                    + "build both with one release of Seedbed"
                network.peer.update { $0.refusal = reason }
                return channel.send(.refusal(reason))
            }
            reader.timeout = nil
            let peer = clients.withLock { clients in
                let peer = clients[name] ?? LivePeer(network: network)
                clients[name] = peer
                return peer
            }
            peer.serve(reader, channel)
        }
    }

    package var port: UInt16 { listener.port }

    /// What an app needs in its environment to attach.
    package var variables: [String: String] { [Setting.live.rawValue: "\(port):\(token.text)"] }

    package var attachmentProblem: String? { network.peer.read(\.attachmentProblem) }

    /// Frees the port, and returns what should fail the test.
    ///
    /// - Parameter grace: How long to let the connections of apps that have ended run dry.
    package func stop(site: CallSite, grace: Double = 0) -> [Failure] {
        listener.stop(grace: grace)
        let failures = network.close(reason: "the test (\(site)) has ended.", site: site)
        return failures + (attachmentProblem.map { [Failure(message: $0, site: site)] } ?? [])
    }
}
