#if HAS_ENGINE && !canImport(Darwin)
import SeedbedEngine

/// The events that wait for `startLoading` to run again, as only there can they be handed to Foundation.
struct Mailbox {
    /// What to hand over in one go.
    struct Batch {
        var response: URLResponse?
        var pieces: [Data] = []
        var isLast = false
        var error: (any Error)?
        /// Whether Foundation may treat a 401 as a challenge.
        var raisesChallenge = false
    }

    enum Step {
        case wait
        /// Set `streams`, and take the next step.
        case learnWhetherItStreams
        case deliver(Batch)
    }

    private var batch: Batch
    /// Whether the body goes to a delegate piece by piece. A completion handler would keep only the last piece.
    var streams: Bool?
    /// Whether `startLoading` will run without being asked: it is running, has been asked, or the task is suspended.
    var isEntryAssured = true
    var isOver = false

    init(_ batch: Batch = Batch()) { self.batch = batch }

    mutating func add(_ response: URLResponse, raisesChallenge: Bool) {
        guard !batch.isLast else { return }
        batch.response = response
        batch.raisesChallenge = raisesChallenge
        // What to do about a challenge depends on how the answer ends.
        if (response as? HTTPURLResponse)?.statusCode == 401 { streams = false }
    }

    mutating func add(_ data: Data) {
        guard !batch.isLast, !isOver, !data.isEmpty else { return }
        if streams == false, !batch.pieces.isEmpty {
            batch.pieces[batch.pieces.count - 1].append(data)
        } else {
            batch.pieces.append(data)
        }
    }

    mutating func finish(_ error: (any Error)?) {
        batch.error = error
        batch.isLast = true
    }

    /// Whether the caller must now have `startLoading` run.
    mutating func claimEntry() -> Bool {
        guard !isEntryAssured, !isOver, batch.isLast || streams != false else { return false }
        isEntryAssured = true
        return true
    }

    /// A whole answer in one piece is the same for a delegate and a handler, so for that there is nothing to learn.
    mutating func nextStep() -> Step {
        let isPartial = batch.pieces.count > 1 || !batch.isLast && batch.response != nil
        if streams == nil, isPartial { return .learnWhetherItStreams }
        isEntryAssured = false
        guard !isOver, batch.isLast || streams == true else { return .wait }
        var taken = batch
        batch = Batch(isLast: taken.isLast)
        isOver = taken.isLast
        if streams == false, taken.pieces.count > 1 { taken.pieces = [taken.pieces.reduce(into: Data(), +=)] }
        return .deliver(taken)
    }
}
#endif
