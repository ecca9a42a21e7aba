#if canImport(Darwin)
import SeedbedCore

extension Socket {
    static let sendFlags: Int32 = 0

    static func makeDescriptor() -> Int32 { socket(AF_INET, SOCK_STREAM, 0) }

    func suppressBrokenPipeSignal() { enable(SO_NOSIGPIPE, level: SOL_SOCKET) }
}

/// A thread that lives long must drain what Foundation autoreleases on it.
package func withAutoreleasePool<Value>(_ body: () throws -> Value) rethrows -> Value {
    try autoreleasepool(invoking: body)
}
#endif
