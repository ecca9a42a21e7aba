#if HAS_ENGINE
import SeedbedCore

extension Socket {
    /// Whether nothing that is written can arrive any more. A peer that has only stopped sending may still be reading.
    ///
    /// TCP tells the two apart only after a write. So this sends one urgent byte, which is no part of the stream: a
    /// reader never sees it, and a closed socket answers it with a reset.
    package var hasHungUp: Bool {
        guard isAtEnd else { return false }
        var byte: UInt8 = 0
        if !wasProbed.exchange(true) { _ = send(descriptor, &byte, 1, Self.sendFlags | Int32(MSG_OOB)) }
        return send(descriptor, &byte, 0, Self.sendFlags) < 0 && errno != EAGAIN && errno != EINTR
    }

    /// Waits until `deadline`, and throws `Closed` as soon as the peer hangs up or the socket is ended.
    package func pause(until deadline: DispatchTime) throws {
        while case let now = DispatchTime.now(), now < deadline {
            let seconds = Double(deadline.uptimeNanoseconds - now.uptimeNanoseconds) / 1e9
            guard wait(for: POLLIN, seconds: seconds) else { continue }
            guard !hasHungUp else { throw Closed() }
            // The socket stays readable from here on, so it cannot wake this thread again.
            if deadline > .now() { Thread.sleep(forTimeInterval: min(seconds, 0.05)) }
        }
    }
}
#endif
