#if HAS_ENGINE
/// A recording that is read only when its stubs are used, since it may have to be made first. The test's side has the
/// only such type.
package protocol RecordingSource: Sendable {
    /// The recorded stubs. It throws if there are none yet, or if the environment asks to record.
    func replay() throws -> Stubs
}

extension Stubs {
    /// The stubs with those of their recordings, for a user that cannot record.
    package func replayingRecordings() throws -> Stubs { try withRecordings { try $0.replay() } }

    /// The stubs with what `read` gives for each of their recordings. Those answer only what no other stub does.
    package func withRecordings(_ read: (any RecordingSource) throws -> Stubs) rethrows -> Stubs {
        guard !recordings.isEmpty else { return self }
        var recorded = Stubs()
        for (source, allowsExtraQuery) in recordings {
            let stubs = try read(source)
            recorded.append(allowsExtraQuery ? stubs.allowingExtraQuery() : stubs)
        }
        for index in recorded.all.indices { recorded.all[index].isFallback = true }
        var all = recorded + self
        all.recordings = []
        all.unmatched = unmatched
        return all
    }
}
#endif
