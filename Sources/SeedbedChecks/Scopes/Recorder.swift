import SeedbedEngine

/// A recording that a test's network can also make.
package protocol RecordableSource: RecordingSource {
    /// The stubs to replay, and a recorder if the environment asks to record.
    func open() throws -> (stubs: Stubs, recorder: (any Recorder)?)
}

/// Gathers what the real network answers during one test, and saves it when the test ends.
package protocol Recorder: Sendable {
    /// What the journal calls the answerer of its requests.
    var name: String { get }

    func take(_ entry: JournalEntry)
    /// Saves the requests, unless the test has failed. Returns what to tell the test, if any request has gone out.
    func finish(testHasFailed: Bool) -> Failure?
}

extension Stubs {
    /// The stubs with their recordings read. If one is to be made, what no stub answers goes to the network for it.
    func opened(in engine: Engine) throws -> (stubs: Stubs, recorder: (any Recorder)?) {
        var recorders: [any Recorder] = []
        var stubs = try withRecordings { source in
            // A server cannot tell which host a request was meant for.
            guard let source = source as? any RecordableSource, !engine.ignoresOrigin else {
                return try source.replay()
            }
            let (stubs, recorder) = try source.open()
            if let recorder { recorders.append(recorder) }
            return stubs
        }
        guard let recorder = recorders.first else { return (stubs, nil) }
        guard recorders.count == 1 else {
            throw SeedbedError.invalid(
                "A set of stubs can record into only one file. Read its other recordings with Stubs(file:).")
        }
        stubs.unmatched = .network
        stubs.recorderName = recorder.name
        engine.observe(Engine.Observer(onAnswer: { if $0.stub == recorder.name { recorder.take($0) } }))
        return (stubs, recorder)
    }
}
