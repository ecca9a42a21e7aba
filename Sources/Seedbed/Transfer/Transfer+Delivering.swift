#if HAS_ENGINE
import SeedbedEngine

// Turning an outcome into events on time.
extension Transfer {
    func deliver(_ outcome: Outcome, asked: DispatchTime, step: Int) {
        let method = current?.sent.method ?? "GET"
        if let alteration = outcome.alteration {
            let send: @Sendable () -> Void = { self.sendToNetwork(alteration, stub: outcome.answerer) }
            guard alteration.delay > 0 else { return send() }
            return wait(since: asked, step: step, until: asked.adding(seconds: alteration.delay), action: send)
        }
        // Most answers are all there at once, and need no queue and no timer.
        if let reply = outcome.reply, !reply.takesTime, reply.ending == .complete {
            receive(.head(reply))
            if reply.hasBody(method: method) { receive(.data(reply.body)) }
            return receive(.end(nil))
        }
        let delivery = outcome.delivery(method: method, url: url, from: asked)
        guard nextStep({ $0.delivery = delivery }) != nil else { return delivery.close() }
        let timeout = Delivery.Timeout(
            silence: settings.timeout(for: current?.written ?? original), deadline: resourceDeadline
        ) { [url] in URLError.timeout(for: url) }
        delivery.listen(timeout: timeout) { self.receive($0) }
    }

    /// The real session keeps the request's timeout itself.
    private func sendToNetwork(_ alteration: Alteration, stub: String) {
        guard let current else { return }
        var listener: Delivery.Listener = { self.receive($0) }
        let delivery = alteration.isEmpty ? nil : Delivery(EventQueue(bytesPerSecond: alteration.bytesPerSecond))
        if let delivery {
            delivery.listen(listener)
            listener = alteration.filter(
                into: delivery, method: current.sent.method, place: "\(stub) cannot answer \(current.sent)")
        }
        let upstream = UpstreamRequest(listener: listener)
        let step = nextStep { state in
            state.upstream = upstream
            state.delivery = delivery
            state.alarm = timeoutAlarm(at: resourceDeadline, url: url)
        }
        guard step != nil else { return delivery?.close() ?? () }
        guard let client = backend.demoClient else { return delegate.send(current, as: upstream) }
        client.send(current.withoutStoredCookies, as: upstream)
    }

    // MARK: Timeouts

    /// Runs `action` at `time`, unless a timeout comes first. Without a time, only the timeout is left.
    func wait(
        since quiet: DispatchTime, step: Int, until time: DispatchTime? = nil, action: (@Sendable () -> Void)? = nil
    ) {
        let (limit, url) = (deadline(quietSince: quiet), url)
        state.withLock { state in
            guard state.step == step, !state.isFinished else { return }
            if let time, let action, time <= limit {
                state.alarm = Alarm(at: time, action)
            } else {
                state.alarm = timeoutAlarm(at: limit, url: url)
            }
        }
    }

    /// The earlier of the request's timeout, which each event restarts, and the resource's, which nothing does.
    func deadline(for request: URLRequest? = nil, quietSince quiet: DispatchTime) -> DispatchTime {
        min(quiet.adding(seconds: settings.timeout(for: request ?? current?.written ?? original)), resourceDeadline)
    }

    func timeoutAlarm(at deadline: DispatchTime, url: URL?) -> Alarm {
        Alarm(at: deadline) { self.finish(URLError.timeout(for: url)) }
    }

    private var resourceDeadline: DispatchTime {
        startTime.adding(seconds: settings.resourceTimeout > 0 ? settings.resourceTimeout : .infinity)
    }
}

extension URLError {
    static func timeout(for url: URL?) -> URLError {
        URLError(code: NSURLErrorTimedOut, url: url, message: "The request timed out.")
    }
}
#endif
