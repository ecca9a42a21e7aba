import SeedbedHost

/// Writes each request as a line of JSON, in the order of the requests, without secrets.
final class JournalFile: Sendable {
    private struct State {
        let redactor = Redactor(Redaction())
        /// Answered entries that wait for an earlier one.
        var early: [Int: JournalEntry] = [:]
        var next = 1
        var hasFailed = false
    }

    private let path: String
    private let file: FileHandle
    private let state = Locked(State())

    /// - Parameter inputs: Files that it must not overwrite.
    init(_ path: String, sparing inputs: [String]) throws {
        func real(_ path: String) -> String { URL(fileURLWithPath: path).resolvingSymlinksInPath().path }
        guard !inputs.map(real).contains(real(path)) else {
            throw Misuse("the journal would overwrite \(path); name another file.")
        }
        let descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK, 0o600)
        guard descriptor >= 0, fcntl(descriptor, F_SETFL, 0) == 0 else {
            throw SeedbedError(.writeFailed, "cannot write \(path): \(systemErrorText).")
        }
        (self.path, file) = (path, FileHandle(fileDescriptor: descriptor, closeOnDealloc: true))
    }

    @Sendable func add(_ entry: JournalEntry) {
        state.withLock { state in
            state.early[entry.number] = entry
            while let entry = state.early.removeValue(forKey: state.next) {
                state.next += 1
                do {
                    try file.write(
                        contentsOf: Data((Self.json(of: state.redactor.redacted([entry])[0]).compactText() + "\n").utf8)
                    )
                } catch {
                    if !state.hasFailed { Console.error("cannot write \(path), so the journal is incomplete.") }
                    state.hasFailed = true
                }
            }
        }
    }

    private static func json(of entry: JournalEntry) -> JSON {
        let (request, text) = (entry.request, String(exactly: entry.request.body))
        return .fields([
            "method": .string(request.method), "url": .string(request.url),
            "headers": .object(request.headers.sorted(by: <).map { JSON.Member($0.key, .string($0.value)) }),
            "body": request.body.isEmpty ? nil : text.map(JSON.string),
            "bodyBase64": text == nil ? .string(request.body.base64EncodedString()) : nil,
            "stub": entry.stub.map(JSON.string) ?? .null, "network": .bool(entry.reachedNetwork),
            "status": entry.status.map(JSON.integer) ?? .null,
            "error": entry.error.map { .string(ErrorNames.name(of: $0.errorCode)) },
            "explanation": entry.explanation.map(JSON.string),
        ])
    }
}
