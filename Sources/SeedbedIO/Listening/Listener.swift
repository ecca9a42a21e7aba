import Seedbed
import SeedbedEngine

/// Accepts connections on 127.0.0.1 and serves each on a thread of its own.
///
/// Threads, not tasks or queues: they run while the main thread and the cooperative pool are blocked, and one
/// stalled peer cannot hold up another.
package final class Listener: Sendable {
    package static let connectionLimit = 4096

    package let port: UInt16
    private let isProxy: Bool
    /// `nil` once stopped.
    private let connections = Locked<[ObjectIdentifier: Socket]?>([:])
    private let accepting = DispatchGroup()
    private let serving = DispatchGroup()
    /// Closing it wakes the accepting thread. On Apple's platforms, `shutdown` does not wake a listening socket.
    private let wakeDescriptor: Int32

    /// - Parameters:
    ///   - port: 0 lets the system pick one.
    ///   - isProxy: Whether serving a connection may open another.
    ///   - serve: Serves one connection.
    package init(port: UInt16 = 0, isProxy: Bool = false, serve: @escaping @Sendable (Socket) -> Void) throws {
        self.isProxy = isProxy
        let descriptor = Socket.makeDescriptor()
        guard descriptor >= 0 else { throw Self.failure(errno, port: port) }
        let socket = Socket(descriptor)
        if port != 0 { socket.enable(SO_REUSEADDR, level: SOL_SOCKET) }
        self.port = try Self.listen(on: socket, port: port)
        // Set late for a picked port, which must not be shared. It lets a later server have the port at once.
        socket.enable(SO_REUSEADDR, level: SOL_SOCKET)
        guard let wake = makePipe() else { throw Self.failure(errno, port: port) }
        wakeDescriptor = wake.write
        // The thread takes the only reference, so that the port is free by the time `accepting` is left.
        let owned = Locked<Socket?>(socket)
        accepting.enter()
        Thread.detachNewThread {
            if let socket = owned.exchange(nil) { self.accept(on: socket, wake: wake.read, serve: serve) }
            self.accepting.leave()
        }
    }

    /// Frees the port and ends every connection.
    ///
    /// - Parameter grace: How long to let connections end by themselves first.
    package func stop(grace: Double = 0) {
        if grace > 0 { _ = serving.wait(timeout: .now() + grace) }
        guard let open = connections.exchange(nil) else { return accepting.wait() }
        var byte: UInt8 = 0
        _ = write(wakeDescriptor, &byte, 1)
        accepting.wait()
        close(wakeDescriptor)
        for socket in open.values { socket.end() }
    }

    /// Returns the port that the socket got.
    private static func listen(on socket: Socket, port: UInt16) throws -> UInt16 {
        try Socket.withLoopbackAddress(port) { address, size in
            var length = size
            guard bind(socket.descriptor, address, size) == 0,
                Foundation.listen(socket.descriptor, Int32(connectionLimit)) == 0,
                getsockname(socket.descriptor, address, &length) == 0
            else { throw failure(errno, port: port) }
            return address.withMemoryRebound(to: sockaddr_in.self, capacity: 1) { $0.pointee.sin_port.bigEndian }
        }
    }

    private func accept(on socket: Socket, wake: Int32, serve: @escaping @Sendable (Socket) -> Void) {
        // A spare descriptor. It is closed when no other is left, so that a waiting connection can still be taken and
        // closed.
        var spare = Descriptors.placeholder()
        var hasWarned = false
        func refuse(_ descriptor: Int32) {
            if !hasWarned { warn("127.0.0.1:\(port) refuses connections, as \(Descriptors.shortage).") }
            hasWarned = true
            close(descriptor)
        }
        defer {
            if spare >= 0 { close(spare) }
            socket.end()
            close(wake)
        }
        var watched = [socket.descriptor, wake].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        while watched[1].revents == 0 {
            guard poll(&watched, 2, -1) > 0, watched[0].revents != 0 else { continue }
            let descriptor = Foundation.accept(socket.descriptor, nil, nil)
            guard descriptor >= 0 else {
                guard errno == EMFILE || errno == ENFILE else { continue }
                if spare >= 0 { close(spare) }
                let waiting = Foundation.accept(socket.descriptor, nil, nil)
                // If another thread took the spare, the listener stays readable; pause in place of spinning.
                if waiting >= 0 { refuse(waiting) } else { _ = poll(&watched[1], 1, 20) }
                spare = Descriptors.placeholder()
                continue
            }
            let isFull = isProxy && connections.withLock { $0?.count ?? 0 } >= Descriptors.proxiedConnections
            guard !isFull, !Descriptors.isAmongLast(descriptor) else {
                refuse(descriptor)
                continue
            }
            let connection = Socket(descriptor)
            let isAdmitted = connections.withLock { open in
                guard let count = open?.count, count < Self.connectionLimit else { return false }
                open?[ObjectIdentifier(connection)] = connection
                return true
            }
            guard isAdmitted else { continue }
            serving.enter()
            startThread(named: "Seedbed.peer") {
                serve(connection)
                connection.end()
                self.connections.withLock { $0?[ObjectIdentifier(connection)] = nil }
                self.serving.leave()
            }
        }
    }

    package static func failure(_ code: Int32, port: UInt16) -> SeedbedError {
        let advice =
            switch code {
            case EADDRINUSE: " Choose another port, or 0 to let the system pick one."
            case EACCES where port != 0 && port < 1024: " A port below 1024 needs privileges; choose another."
            case EPERM, EACCES:
                " This process may not listen. For a macOS UI-test runner, add the entitlement "
                    + "com.apple.security.network.server. Plain seeding, "
                    + "with seed(_:) or Launcher's run, needs no socket."
            default: ""
            }
        return SeedbedError(
            .socketFailed, "Cannot listen on 127.0.0.1:\(port): \(String(cString: strerror(code))).\(advice)")
    }
}
