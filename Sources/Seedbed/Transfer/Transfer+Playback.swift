#if HAS_ENGINE
import SeedbedCore

// Turning an outcome into events on time.
extension Transfer {
    func play(_ outcome: Outcome, asked: DispatchTime, step: Int) {
        let (plan, method) = (outcome.reply, current?.sent.method ?? "GET")
        guard plan.takesTime || plan.ending != .complete else {
            receive(.head(plan))
            if plan.hasBody(method: method) { receive(.data(plan.body)) }
            return receive(.end(nil))
        }
        play(Playback(plan, method: method), of: outcome, from: asked, quietSince: asked, step: step)
    }

    /// Delivers each event that is due, and waits for the next.
    private func play(
        _ playback: Playback, of outcome: Outcome, from start: DispatchTime, quietSince: DispatchTime, step: Int
    ) {
        var rest = playback
        var quietSince = quietSince
        while case let before = rest, let (due, event) = rest.next() {
            if due > 0 {
                let time = start.adding(seconds: due)
                guard time <= .now(), time <= deadline(quietSince: quietSince) else {
                    return wait(since: quietSince, step: step, until: time) { [quietSince] in
                        guard let step = self.nextStep() else { return }
                        self.play(before, of: outcome, from: start, quietSince: quietSince, step: step)
                    }
                }
                quietSince = time
            }
            switch (event, outcome.reply.ending) {
            case (.head, _): receive(.head(outcome.reply))
            case (.data(let data), _): receive(.data(data))
            case (.end, .complete): receive(.end(nil))
            case (.end, .error(let code)): fail(code)
            case (.end, .hang): goOn(with: outcome, quietSince: quietSince, step: step)
            }
        }
    }

    /// Takes up what follows a plan that does not end.
    private func goOn(with outcome: Outcome, quietSince: DispatchTime, step: Int) {
        if let alteration = outcome.alteration { return goUpstream(alteration, stub: outcome.answerer) }
        wait(since: quietSince, step: step)
        outcome.feed?.listen { [self] event in
            guard let step = nextStep() else { return }
            if !event.isEnd { wait(since: .now(), step: step) }
            receive(event)
        }
    }

    /// The real session keeps the request's timeout itself.
    private func goUpstream(_ alteration: Alteration, stub: String) {
        guard let current else { return }
        var listener: ResponseFeed.Listener = { self.receive($0) }
        let feed = alteration.isEmpty ? nil : ResponseFeed(bytesPerSecond: alteration.bytesPerSecond)
        if let feed {
            feed.listen(listener)
            listener = alteration.filter(
                into: feed, method: current.sent.method, place: "\(stub) cannot answer \(current.sent)")
        }
        let upstream = UpstreamRequest(listener: listener)
        let step = nextStep { state in
            state.upstream = upstream
            state.feed = feed
            state.alarm = timeoutAlarm(at: resourceDeadline, url: url)
        }
        if step != nil { delegate.send(current, as: upstream) } else { feed?.close() }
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
        Alarm(at: deadline) {
            self.finish(URLError(code: NSURLErrorTimedOut, url: url, message: "The request timed out."))
        }
    }

    private var resourceDeadline: DispatchTime {
        startTime.adding(seconds: settings.resourceTimeout > 0 ? settings.resourceTimeout : .infinity)
    }
}
#endif
