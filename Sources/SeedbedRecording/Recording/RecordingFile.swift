import SeedbedEngine
import SeedbedIO
import SeedbedReports

/// A stub file that traffic is written to.
package struct RecordingFile: Sendable {
    private let path: String
    private let ifExists: Recording.IfExists
    private let holdsLock: Bool
    private var options = ReplayPlan.Options()

    /// Throws now for all that can be foreseen, so that no traffic is recorded in vain.
    ///
    /// - Parameters:
    ///   - ignored: Further names whose values are fresh on each run.
    ///   - timing: Whether the answers keep their delays.
    ///   - holdsLock: Whether the caller is inside `withFolderLock` already.
    package init(
        _ path: String, ifExists: Recording.IfExists, ignoring ignored: [String] = [], timing: Bool = false,
        holdsLock: Bool = false
    )
        throws
    {
        self.path = path
        self.ifExists = ifExists
        self.holdsLock = holdsLock
        options.ignored = ignored
        options.keepsTiming = timing
        options.isRedacted = true
        options.needsCredentials = true
        try checkPlace()
        _ = try existing()
    }

    /// Saves what the network answered to these requests.
    package func save(_ entries: [JournalEntry], redaction: Redaction) throws -> Recording {
        var exchanges: [Exchange] = []
        var leftOut: [JournalEntry] = []
        var warnings: [String] = []
        for entry in entries {
            do {
                exchanges.append(try Exchange(recording: entry))
            } catch {
                leftOut.append(entry)
                warnings.append("\(entry.request) is left out: \(error).")
            }
        }
        return try save(&exchanges, leftOut: leftOut, redaction: redaction, warnings: warnings)
    }

    /// Saves the traffic that was read from the file `source`, and uses it up.
    package func save(_ capture: inout Capture, from source: String, redaction: Redaction) throws -> Recording {
        try refuseOverwriting([source])
        let leftOut = capture.skipped.map(JournalEntry.init)
        return try save(&capture.exchanges, leftOut: leftOut, redaction: redaction, warnings: capture.warnings)
    }

    private func refuseOverwriting(_ inputs: [String]) throws {
        guard inputs.map(realPath).contains(realPath(of: path)) else { return }
        throw SeedbedError(.writeFailed, "\(path) is an input itself; name another output.")
    }

    /// Saves stubs that were made from other files, as they are. A file that is appended to keeps its own routes.
    package func save(_ stubs: Stubs) throws -> (count: Int, warnings: [String]) {
        try refuseOverwriting(stubs.files)
        return try takingTurn {
            try checkPlace()
            let old = try existing()
            let known = Set(old?.stubs.all.map(\.pattern.route) ?? [])
            let new = stubs.all.filter { !known.contains($0.pattern.route) }
            let collections = try StubWriter.collections(of: stubs, withSource: false)
            guard old == nil || collections == nil else {
                throw SeedbedError.invalid(
                    "Collections cannot be appended to \(path). Write them to a new file, and include that.")
            }
            return (new.count, try write(new, after: old, isRecorded: false, collections: collections))
        }
    }

    /// - Parameter leftOut: Requests that do not replay. Their secrets may still stand in others.
    private func save(_ exchanges: inout [Exchange], leftOut: [JournalEntry], redaction: Redaction, warnings: [String])
        throws -> Recording
    {
        try takingTurn {
            try checkPlace()
            guard !exchanges.isEmpty || ifExists != .replace || access(path, F_OK) != 0 else {
                let lines = warnings + ["Nothing can be replayed, so \(path) stays as it was."]
                throw SeedbedError.invalid(lines.joined(separator: "\n"))
            }
            let old = try existing()
            let redactor = Redactor(redaction, firstNumber: old?.firstFreeNumber ?? 0)
            redactor.redact(&exchanges, learningFrom: leftOut)
            for index in exchanges.indices {
                exchanges[index].reply.headers = VolatileHeaders.removed(from: exchanges[index].reply.headers)
            }
            var warnings =
                warnings + redactor.leftOutWarnings + redactor.leakWarnings + redactor.warnings(forUnused: redaction)
            warnings += MergedRequests.warnings(for: exchanges, endings: redactor.endings)
            warnings += try old?.removeAnswered(from: &exchanges) ?? []
            let (stubs, wildcards) = plan(for: &exchanges, endings: redactor.endings, warnings: &warnings)
            let leftovers = try write(stubs, after: old)
            return Recording(
                path: path, stubCount: stubs.count, redacted: redactor.report,
                wildcards: Set(wildcards.map { "\($0.place) (\($0.cause))" }).sorted(),
                warnings: warnings.map(redactor.scrubbed) + leftovers)
        }
    }

    /// Uses up the exchanges, to free their memory.
    private func plan(for exchanges: inout [Exchange], endings: [String: String], warnings: inout [String]) -> (
        stubs: [Stub], wildcards: Set<ReplayPlan.Wildcard>
    ) {
        var options = options
        options.endings = endings
        var plan = ReplayPlan(exchanges, sourceName: fileName(of: path), options: options)
        exchanges = []
        if !plan.stubs.isEmpty {
            warnings += plan.unusedNames.map { "No request has a field called \(quoted($0)) to ignore." }
        }
        // Redaction can push a URL or headers past their limit, and one such stub would spoil the file.
        let wildcards = plan.wildcards
        plan.stubs.removeAll { stub in
            guard case .failure(let error) = Result(catching: stub.compiled) else { return false }
            warnings.append("Left out \(error).")
            return true
        }
        return (plan.stubs, wildcards)
    }

    /// Splices the stubs into the text, so that an old file's comments and layout stay. Returns warnings.
    private func write(_ stubs: [Stub], after old: ExistingFile?, isRecorded: Bool = true, collections: JSON? = nil)
        throws -> [String]
    {
        guard old == nil || !stubs.isEmpty else { return [] }
        let mark = isRecorded ? "\n  \"recorded\": true," : ""
        let lists = collections.map { "\n  \"collections\": \(String(lossy: $0.indented(level: 1)))," } ?? ""
        let opening = "{\n  \"version\": 1,\n  \"unmatched\": \"fail\",\(mark)\(lists)\n  \"stubs\": ["
        let bodies = BodyFiles(besideStubFile: path)
        try bodies.undoingOnFailure {
            let writer = StubWriter(body: bodies.form)
            var text = old.map { Data($0.text.prefix($0.insertionPoint)) } ?? Data(opening.utf8)
            let wasEmpty = old?.isListEmpty ?? true
            for (index, stub) in stubs.enumerated() {
                text += Data((index == 0 && wasEmpty ? "\n    " : ",\n    ").utf8)
                let json = JSON.object(try writer.members(of: stub, withSource: false))
                text +=
                    text.count < BodyFiles.indentLimit ? Data(json.indented(level: 2)) : Data(json.compactText().utf8)
            }
            if wasEmpty && !stubs.isEmpty { text += Data("\n  ".utf8) }
            text += old.map { $0.text.dropFirst($0.insertionPoint) } ?? Data("]\n}\n".utf8)
            guard text.count <= Limits.bytes else { throw Limits.exceeded(path, size: text.count, limit: Limits.bytes) }
            try writeFile(text, to: path, replacing: ifExists != .fail)
        }
        return old == nil ? bodies.leftoverWarnings : []
    }

    private func takingTurn<Value>(_ body: () throws -> Value) throws -> Value {
        try holdsLock ? body() : withFolderLock(at: path, body)
    }

    private func checkPlace() throws {
        var status = stat()
        if stat(path, &status) == 0 {
            guard status.st_mode & S_IFMT == S_IFREG else {
                throw SeedbedError(.writeFailed, "\(path) is not an ordinary file.")
            }
            guard ifExists != .fail else {
                throw SeedbedError(
                    .writeFailed,
                    "\(path) exists. Replace it with --force (.replace), or add to it with --append (.append).")
            }
        }
        guard !path.isEmpty, !path.hasSuffix("/"), access(folder(of: path) + "/", W_OK) == 0 else {
            throw SeedbedError(
                .writeFailed, "cannot write \(quoted(path)): name a file in a folder that exists and is writable.")
        }
    }

    private func existing() throws -> ExistingFile? {
        ifExists == .append && access(path, F_OK) == 0 ? try ExistingFile(path) : nil
    }
}
