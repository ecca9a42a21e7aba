#if HAS_ENGINE
/// A timer that fires once. Unlike `asyncAfter`, it frees its closure as soon as it is cancelled.
///
/// It is `Sendable` because its source is set up once, and Dispatch may cancel one from any thread.
package final class Alarm: @unchecked Sendable {
    private static let queue = DispatchQueue(label: "Seedbed.Alarm", qos: .userInitiated)
    private let source = DispatchSource.makeTimerSource(queue: Alarm.queue)

    /// `action` runs on a queue that all alarms share, so it must not block. Releasing the alarm cancels it.
    package init(at deadline: DispatchTime, _ action: @escaping @Sendable () -> Void) {
        source.setEventHandler(handler: action)
        source.schedule(deadline: deadline)
        source.activate()
    }

    deinit { source.cancel() }
}

extension DispatchTime {
    /// This time plus `seconds`, for any value: Dispatch traps on some.
    package func adding(seconds: Double) -> DispatchTime {
        self + .nanoseconds(Int(Swift.min(Swift.max(seconds.isNaN ? 0 : seconds, 0), 1e9) * 1e9))
    }
}

extension Duration {
    package var inSeconds: Double { Double(components.seconds) + Double(components.attoseconds) / 1e18 }
}

/// Seconds as a message or a file shows them: "2", "0.25".
package func secondsText(_ seconds: Double) -> String {
    seconds == seconds.rounded() && abs(seconds) < 1e15 ? String(Int(seconds)) : String(seconds)
}
#endif
