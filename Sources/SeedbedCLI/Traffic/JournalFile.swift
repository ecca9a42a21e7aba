import SeedbedHost

/// Writes each request as a line of JSON, without secrets.
///
/// A line is written when its request ends, so that an open stream holds up no other. `finish` puts them in order.
final class JournalFile: Sendable {
    private struct State {
        let redactor = Redactor(Redaction())
        /// Each line's place among the requests, and how many secrets were known when it was written.
        var lines: [(number: Int, secretCount: Int)] = []
        var hasFailed = false
    }

    /// The first line has a request's keys, and each other starts alike. The last may have been cut short.
    static let kind = OutputFile.Kind("a journal") { content in
        let lines = content.split(separator: ASCII.lineFeed)
        let first = lines.first.flatMap { JSON(parsing: Data($0)) }
        return ["url", "headers", "stub", "network"].allSatisfy { first?[$0] != nil }
            && lines.allSatisfy { #"{"method":""#.utf8.starts(with: $0.prefix(11)) }
    }

    /// Redacting bodies of more bytes than this takes long enough for a client to notice.
    private static let promptBytes = 128 << 10

    private let output: OutputFile
    private let file: FileHandle
    private let state = Locked(State())
    private let queue = DispatchQueue(label: "seedctl.journal")
    /// The bytes of the large requests that wait for their line.
    private let backlog = Locked(0)

    init(_ output: OutputFile) throws {
        self.output = output
        file = try output.opened()
    }

    /// Returns with the line written, so that a client finds it once it has its answer. No request waits for a large
    /// one's line, though, until so many wait that they would fill the memory.
    @Sendable func add(_ entry: JournalEntry) {
        let messages = entry.socket?.messages.reduce(0) { $0 + $1.message.data.count } ?? 0
        let size = entry.request.body.count + entry.responseBody.count + messages
        let largeBytes = size > Self.promptBytes || Self.inflatesFar(entry.request) ? size : 0
        let work = DispatchWorkItem {
            self.write(entry)
            self.backlog.withLock { $0 -= largeBytes }
        }
        let waiting = backlog.withLock { bytes in
            bytes += largeBytes
            queue.async(execute: work)
            return bytes
        }
        if waiting == 0 || waiting > Limits.bytes { work.wait() }
    }

    /// A small compressed body may be a large one to the redactor.
    private static func inflatesFar(_ request: StubRequest) -> Bool {
        do {
            return try request.decodedBody(limit: promptBytes).count > promptBytes
        } catch {
            return (error as? SeedbedError)?.code == .tooLarge
        }
    }

    private func write(_ entry: JournalEntry) {
        change { state in
            let object = [JournalObject(entry)].prepared(by: state.redactor)[0]
            try file.write(contentsOf: Data((object.json().compactText() + "\n").utf8))
            state.lines.append((entry.number, state.redactor.secretCount))
        }
    }

    /// Sorts the lines, and takes out secrets that only a later request gave away. A pipe stays as it was written.
    func finish() {
        queue.sync {}
        change { state in
            let lines = state.lines
            let order = lines.indices.sorted { lines[$0].number < lines[$1].number }
            let secretCount = state.redactor.secretCount
            guard order != Array(lines.indices) || lines.first?.secretCount ?? secretCount < secretCount,
                !output.isStream
            else { return }
            let written = try Data(contentsOf: URL(fileURLWithPath: output.path)).split(separator: ASCII.lineFeed)
            guard written.count == lines.count else { return }
            try file.seek(toOffset: 0)
            for index in order {
                let line = Data(written[index])
                let isStale = lines[index].secretCount < secretCount
                let text = isStale ? JournalObject.line(line, withoutSecretsOf: state.redactor) : String(lossy: line)
                try file.write(contentsOf: Data((text + "\n").utf8))
            }
            try file.truncate(atOffset: file.offset())
        }
    }

    private func change(_ body: (inout State) throws -> Void) {
        state.withLock { state in
            do {
                try body(&state)
            } catch {
                if !state.hasFailed { Console.error("cannot write \(output.path), so the journal is incomplete.") }
                state.hasFailed = true
            }
        }
    }
}

extension Misuse {
    /// Throws if an output would take the place of one of the inputs.
    static func refuse(
        writing what: String, to path: String, over inputs: [String], advice: String = "name another file"
    ) throws {
        guard !inputs.map(realPath).contains(realPath(of: path)) else {
            throw Misuse("the \(what) would overwrite \(path); \(advice).")
        }
    }
}
