import SeedbedEngine
import SeedbedIO
import SeedbedReports

/// Gives the stubs of a file that have drifted the server's answers, and changes nothing else in its text.
package struct DriftUpdate {
    /// These say that the server is unwell or refuses the caller, and not that its answer has changed.
    private static let refusals: Set = [401, 403, 407, 408, 429]
    /// The headers that go with a body or a status. A stub keeps all its others.
    private static let boundHeaders = ["Content-Type", "Location", "ETag", "Last-Modified"]
    private static let bodyKeys: Set = ["json", "text", "base64", "file"]

    private let path: String
    private let original: Data
    private let text: Data
    package let stubs: Stubs

    /// Throws before anything is sent if the file cannot be updated.
    package init(_ path: String) throws {
        self.path = path
        original = try readFile(at: path)
        text = Data(try utf8Text(of: original, name: path))
        let parsed = try StubFile.parseKeepingLayout(text, name: path, folder: folder(of: path))
        guard parsed.insertionPoint != nil else {
            throw SeedbedError.invalid(
                "\(path) has no \"stubs\" to update. Of a HAR file, make some with seedctl import.")
        }
        stubs = parsed.stubs
    }

    /// - Parameter report: That of a check of `stubs`.
    /// - Returns: How many stubs changed, what was redacted, and a warning for each that drifted and did not change.
    package func apply(_ report: DriftReport, redaction: Redaction) throws -> (
        count: Int, redacted: [String], warnings: [String]
    ) {
        let layout = try StubFileLayout(text)
        // The stubs of included files come first.
        let firstOwn = stubs.all.count - layout.stubs.count
        var warnings: [String] = []
        var exchanges: [Exchange] = []
        for (index, finding) in report.findings.enumerated() where finding.verdict == .drift {
            guard let (request, answer) = finding.observed else { continue }
            if let reason = index < firstOwn
                ? "it is in an included file" : Self.reasonNotToUpdate(stubs.all[index], answer)
            {
                warnings.append("\(finding.stub) stays as it is: \(reason).")
            } else {
                exchanges.append(Exchange(request, answer, number: index, date: Date()))
            }
        }
        guard !exchanges.isEmpty else { return (0, [], warnings) }
        let redactor = Redactor(
            EarlierRedaction(of: stubs, adding: redaction).redaction,
            firstNumber: ExistingFile.firstFreeNumber(in: stubs, text: text))
        redactor.redact(&exchanges)
        let unused = redactor.warnings(forUnused: redaction)
        let isDirected = unused.count < redaction.added.count + redaction.exempt.count
        exchanges = exchanges.compactMap { exchange in
            var exchange = exchange
            let stub = stubs.all[exchange.number]
            if let reason = exchange.missReason {
                warnings.append("\(stub) stays as it is: \(reason).")
                return nil
            }
            if Self.restorePlaceholders(of: stub, in: &exchange.reply, by: redactor) || isDirected { return exchange }
            warnings.append(
                "\(stub) stays as it is: the answer would lose a placeholder; name its field with --redact or --keep.")
            return nil
        }
        warnings += unused
        guard !exchanges.isEmpty else { return (0, [], warnings) }

        try withFolderLock(at: path) {
            guard try readFile(at: path) == original else {
                throw SeedbedError(.writeFailed, "\(path) changed during the check, and is not updated; run it again.")
            }
            let bodies = BodyFiles(besideStubFile: path)
            try bodies.undoingOnFailure {
                var splice = Splice()
                for exchange in exchanges {
                    let stub = stubs.all[exchange.number]
                    for (position, old) in Self.outdated(in: stub, by: exchange.reply) {
                        let changes = try Self.changes(from: old, to: exchange.reply, in: stub, bodies: bodies)
                        layout.apply(changes, to: layout.stubs[exchange.number - firstOwn][position], by: &splice)
                    }
                }
                // A UTF-8 file keeps its byte-order mark.
                let mark = original.suffix(text.count) == text ? original.dropLast(text.count) : Data()
                try writeFile(mark + splice.applied(to: text), to: path, replacing: true)
            }
        }
        let leftovers = Set(stubs.files).subtracting(try DriftUpdate(path).stubs.files).sorted()
        if !leftovers.isEmpty { warnings.append("No longer used: \(leftovers.joined(separator: ", ")).") }
        return (exchanges.count, redactor.report, warnings + redactor.leakWarnings)
    }

    /// Returns `false` if the answer has fewer placeholders than the stub, and is no JSON in which to find their places.
    private static func restorePlaceholders(of stub: Stub, in answer: inout Reply, by redactor: Redactor) -> Bool {
        let bodies = outdated(in: stub, by: answer).map(\.reply.body)
        let old = bodies.compactMap { JSON(parsing: $0) }
        guard let json = JSON(parsing: answer.body), !old.isEmpty else {
            let count = Placeholder.separated(from: answer.body).found.count
            return answer.body.isEmpty || bodies.allSatisfy { Placeholder.separated(from: $0).found.count <= count }
        }
        let hidden = EarlierRedaction.hiding(in: json, like: old, by: redactor)
        if hidden != json { answer.body = Data(hidden.compactText().utf8) }
        return true
    }

    private static func reasonNotToUpdate(_ stub: Stub, _ answer: Reply) -> String? {
        let statuses = DriftCheck.comparableReplies(of: stub).map(\.status)
        if answer.status >= 500 || refusals.contains(answer.status) && !statuses.contains(answer.status) {
            return "the server answered \(answer.status)"
        }
        let outdated = outdated(in: stub, by: answer)
        if outdated.isEmpty { return "it is a deliberate fault" }
        if Set(outdated.map(\.reply.body)).count > 1 { return "it is a sequence of different answers; record it again" }
        return outdated.contains { $0.reply.chunks != nil } ? "it is a stream; record it again" : nil
    }

    /// The responses with the server's status that differ from its answer, or else the last that is no fault.
    private static func outdated(in stub: Stub, by answer: Reply) -> [(position: Int, reply: Reply)] {
        let comparable = stub.responses.enumerated().filter { DriftCheck.isComparable($1) }.map { ($0, $1.reply) }
        let alike = comparable.filter { $1.status == answer.status }
        guard alike.isEmpty else {
            return alike.filter { DriftCheck.compare([$1], with: answer, stub: stub).verdict == .drift }
        }
        let last = comparable.last { $1.status < 400 } ?? comparable.last { !refusals.contains($1.status) }
        return last.map { [$0] } ?? []
    }

    private static func changes(from old: Reply, to answer: Reply, in stub: Stub, bodies: BodyFiles)
        throws
        -> [(keys: Set<String>, new: JSON.Member?)]
    {
        let isSameType = MediaType.essence(old.contentType) == MediaType.essence(answer.contentType)
        var reply = Reply(status: answer.status, body: answer.body)
        reply.mediaType = isSameType ? old.mediaType : answer.contentType
        reply.headers = old.headers.compactMap { header in
            guard boundHeaders.contains(where: header.isNamed) else { return header }
            return answer.headers.value(header.name).map { Header(header.name, $0) }
        }
        if old.headers.value("Location") == nil, let location = answer.headers.value("Location") {
            reply.headers.append(Header("Location", location))
        }
        let members = try StubWriter(body: bodies.form).json(of: StubResponse(reply), in: stub).members ?? []
        func change(_ keys: Set<String>) -> (Set<String>, JSON.Member?) {
            (keys, members.first { keys.contains($0.key) })
        }
        let oldHeaders = StubWriter.json(of: old.headers.map { RequestPattern.Field($0.name, $0.value) })
        return (old.status == answer.status ? [] : [change(["status"])])
            + (change(["headers"]).1?.value == oldHeaders ? [] : [change(["headers"])]) + [change(bodyKeys)]
    }
}
