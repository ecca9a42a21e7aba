import Foundation
import SeedbedEngine

/// Decides on a thread that no task-local value reaches, as a protocol does on Apple's platforms.
func onAnotherThread(_ decide: @escaping @Sendable () -> Bool) -> Bool {
    let (answer, isDecided) = (Locked(false), DispatchSemaphore(value: 0))
    Thread.detachNewThread {
        answer.exchange(decide())
        isDecided.signal()
    }
    isDecided.wait()
    return answer.value
}
