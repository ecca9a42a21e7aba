#if HAS_ENGINE && !canImport(Darwin)
import SeedbedEngine

extension Socket {
    package static let sendFlags = Int32(MSG_NOSIGNAL)

    package static func makeDescriptor() -> Int32 {
        socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    }

    /// Linux does it for each call, with `sendFlags`.
    func suppressBrokenPipeSignal() {}
}
#endif
