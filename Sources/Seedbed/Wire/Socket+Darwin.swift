#if HAS_ENGINE && canImport(Darwin)
import SeedbedEngine

extension Socket {
    package static let sendFlags: Int32 = 0

    package static func makeDescriptor() -> Int32 { socket(AF_INET, SOCK_STREAM, 0) }

    func suppressBrokenPipeSignal() { enable(SO_NOSIGPIPE, level: SOL_SOCKET) }
}
#endif
