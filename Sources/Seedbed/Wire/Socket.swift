#if HAS_ENGINE
import SeedbedEngine

/// A loopback TCP connection.
///
/// The descriptor closes only when the last reference goes, so no thread can use a number that was given out again.
package final class Socket: Sendable {
    /// The connection ended, or a wait reached its limit.
    package struct Closed: Error {
        package init() {}
    }

    package let descriptor: Int32

    package init(_ descriptor: Int32) {
        self.descriptor = descriptor
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        _ = fcntl(descriptor, F_SETFL, O_NONBLOCK)
        // Without this, the peer's delayed acknowledgement stalls each exchange for 40 ms.
        enable(TCP_NODELAY, level: Int32(IPPROTO_TCP))
        suppressBrokenPipeSignal()
    }

    deinit { close(descriptor) }

    /// Connects to a port of 127.0.0.1.
    package convenience init(connectingTo port: UInt16, timeout: Double = 10) throws {
        let descriptor = Self.makeDescriptor()
        guard descriptor >= 0 else { throw SeedbedError(.socketFailed, systemErrorText) }
        self.init(descriptor)
        var failure = Self.withLoopbackAddress(port) { connect(descriptor, $0, $1) == 0 ? 0 : errno }
        if failure == EINPROGRESS || failure == EINTR {
            var length = socklen_t(MemoryLayout<Int32>.size)
            failure = ETIMEDOUT
            if wait(for: POLLOUT, seconds: timeout) { getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &failure, &length) }
        }
        guard failure == 0 else { throw SeedbedError(.socketFailed, String(cString: strerror(failure))) }
    }

    /// Reads what is there, waiting for at least one byte. Without a `timeout` it waits for ever.
    package func read(into buffer: UnsafeMutableRawBufferPointer, timeout: Double?) throws -> Int {
        while wait(for: POLLIN, seconds: timeout) {
            let count = recv(descriptor, buffer.baseAddress, buffer.count, 0)
            if count > 0 { return count }
            guard count < 0, errno == EAGAIN || errno == EINTR else { break }
        }
        throw Closed()
    }

    /// Writes as much as the system takes at once, which may be nothing, and returns the rest.
    func writeWithoutWaiting(_ data: Data) throws -> Data {
        let count = try data.withUnsafeBytes { bytes in
            let count = bytes.isEmpty ? 0 : send(descriptor, bytes.baseAddress, bytes.count, Self.sendFlags)
            guard count >= 0 || errno == EAGAIN || errno == EINTR || errno == ENOBUFS else { throw Closed() }
            return max(count, 0)
        }
        return count == data.count ? Data() : data[(data.startIndex + count)...]
    }

    /// Writes everything, unless the peer takes nothing for `timeout` seconds.
    package func write(_ data: Data, timeout: Double? = nil) throws {
        var rest = try writeWithoutWaiting(data)
        while !rest.isEmpty {
            guard wait(for: POLLOUT, seconds: timeout) else { throw Closed() }
            rest = try writeWithoutWaiting(rest)
        }
    }

    /// Ends the connection, and wakes each thread that waits on it.
    package func end() { shutdown(descriptor, Int32(SHUT_RDWR)) }

    /// Tells the peer that nothing more comes, while reading goes on.
    package func endWriting() { shutdown(descriptor, Int32(SHUT_WR)) }

    package func enable(_ option: Int32, level: Int32) {
        var on: Int32 = 1
        setsockopt(descriptor, level, option, &on, socklen_t(MemoryLayout<Int32>.size))
    }

    /// Returns whether the event came in time.
    package func wait(for event: Int32, seconds: Double?) -> Bool {
        var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
        let milliseconds = seconds.map { Int32((min(max($0, 0), 1e6) * 1000).rounded(.up)) }
        while true {
            let ready = poll(&request, 1, milliseconds ?? -1)
            if ready >= 0 || errno != EINTR { return ready > 0 }
        }
    }

    package static func withLoopbackAddress<Result>(
        _ port: UInt16, _ body: (UnsafeMutablePointer<sockaddr>, socklen_t) throws -> Result
    ) rethrows -> Result {
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        return try withUnsafeMutablePointer(to: &address) {
            try $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                try body($0, socklen_t(MemoryLayout<sockaddr_in>.size))
            }
        }
    }
}
#endif
