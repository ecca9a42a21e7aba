import SeedbedControl
import SeedbedCore

/// A stub file that traffic is written to.
package struct RecordingFile {
    /// Headers that change from one run to the next, or that describe the way between client and server.
    private static let volatileNames: Set<String> = [
        "date", "age", "expires", "last-modified", "etag", "via", "alt-svc", "nel", "report-to", "reporting-endpoints",
        "server-timing", "x-runtime", "x-timer", "x-served-by", "x-varnish", "x-vercel-id", "x-azure-ref",
    ]
    private static let volatileFragments = [
        "request-id", "requestid", "trace", "correlation", "ratelimit", "rate-limit", "x-cache", "cache-status",
        "cf-ray",
        "x-amz-cf", "x-amz-id", "x-amzn", "nonce", "request-start", "transaction-id",
    ]

    private let path: String
    private let ifExists: Recording.IfExists

    /// Throws now for all that can be foreseen, so that no traffic is recorded in vain.
    package init(_ path: String, ifExists: Recording.IfExists) throws {
        (self.path, self.ifExists) = (path, ifExists)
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
        _ = try existing()
    }

    /// Saves what the network answered to these requests.
    package func save(_ entries: [JournalEntry], redaction: Redaction) throws -> Recording {
        var exchanges: [Exchange] = []
        var warnings: [String] = []
        for entry in entries {
            do {
                guard var reply = entry.reply, reply.ending == .complete, !entry.isBodyCut else {
                    throw SeedbedError.invalid("it got no whole answer (\(entry.reply?.summary ?? "still waiting"))")
                }
                reply.delay = 0
                reply.chunks = nil
                try reply.validate()
                _ = try RequestPattern(
                    method: entry.request.method, url: URLPattern.literal(entry.request.url), source: .named("")
                ).compiled()
                exchanges.append(Exchange(entry.request, reply, number: entry.number, date: entry.date))
            } catch {
                warnings.append("\(entry.request) is left out: \(error).")
            }
        }
        return try save(&exchanges, redaction: redaction, warnings: warnings)
    }

    /// Saves the entries of a HAR file, or only those for `hosts` if any are given.
    package func save(har source: String, hosts: [String], redaction: Redaction) throws -> Recording {
        let real = [source, path].map { URL(fileURLWithPath: $0).resolvingSymlinksInPath().path }
        guard real[0] != real[1] else {
            throw SeedbedError(.writeFailed, "\(path) is the HAR file itself; name another output.")
        }
        var seen: Set<String> = []
        var archive = try HAR(path: source) { url in
            guard !hosts.isEmpty else { return true }
            seen.insert(NormalURL(url)?.host ?? "")
            return hosts.contains { NormalURL(url)?.isOn(host: $0) == true }
        }
        guard hosts.isEmpty || !archive.exchanges.isEmpty || !archive.warnings.isEmpty else {
            let present = shortened(seen.subtracting([""]).sorted().joined(separator: ", "), to: 500)
            throw SeedbedError.invalid(
                "\(source) has no entry for \(hosts.joined(separator: " or ")). Its hosts are: \(present).")
        }
        return try save(&archive.exchanges, redaction: redaction, warnings: archive.warnings)
    }

    private func save(_ exchanges: inout [Exchange], redaction: Redaction, warnings: [String]) throws -> Recording {
        guard !exchanges.isEmpty || ifExists != .replace || access(path, F_OK) != 0 else {
            let lines = warnings + ["Nothing can be replayed, so \(path) stays as it was."]
            throw SeedbedError.invalid(lines.joined(separator: "\n"))
        }
        let redactor = Redactor(redaction)
        redactor.redact(&exchanges)
        for index in exchanges.indices {
            let stable = exchanges[index].reply.headers.filter(Self.isStable)
            exchanges[index].reply.headers = stable.sorted { $0.name.lowercased() < $1.name.lowercased() }
        }

        let old = try existing()
        var warnings = warnings
        if let old {
            let engine = Engine(unmatched: .fail)
            try engine.add(old.stubs)
            let states = Set(old.stubs.all.flatMap(\.requiredStates))
            let count = exchanges.count
            exchanges.removeAll { engine.match($0.request, assuming: states) != nil }
            if count > exchanges.count {
                warnings.append(
                    "Left out \(counted(count - exchanges.count, "request")) that the file already answers.")
            }
        }
        // Redaction can push a URL or headers past their limit, and one such stub would spoil the file.
        let stubs = ReplayPlan.stubs(for: exchanges, sourceName: fileName(of: path)).filter { stub in
            do {
                _ = try stub.compiled()
                return true
            } catch {
                warnings.append("Left out \(error).")
                return false
            }
        }
        let bodies = BodyFiles(besideStubFile: path)
        do {
            let text = try text(of: stubs, after: old, writer: StubWriter(body: bodies.form))
            guard text.count <= Limits.bytes else { throw Limits.exceeded(path, size: text.count, limit: Limits.bytes) }
            if old == nil || !stubs.isEmpty { try writeFile(text, to: path, replacing: ifExists != .fail) }
        } catch {
            bodies.removeNewFiles()
            throw error
        }
        let notes = warnings.map(redactor.scrubbed) + (old == nil ? bodies.leftoverWarnings : [])
        return Recording(path: path, stubCount: stubs.count, redacted: redactor.report, warnings: notes)
    }

    private typealias Existing = (text: Data, stubs: Stubs, insertionPoint: Int)

    /// The file to append to, if there is one.
    private func existing() throws -> Existing? {
        guard ifExists == .append, access(path, F_OK) == 0 else { return nil }
        let text = Data(try utf8Text(of: readFile(at: path), name: path))
        let (stubs, point) = try StubFile.parseKeepingLayout(text, name: path, folder: folder(of: path))
        guard let point else {
            throw SeedbedError.invalid("\(path) is a HAR file; only a stub file can be appended to.")
        }
        return (text, stubs, point)
    }

    /// Splices the stubs into the text, so that an old file's comments and layout stay.
    private func text(of stubs: [Stub], after old: Existing?, writer: StubWriter) throws -> Data {
        let opening = Data("{\n  \"version\": 1,\n  \"unmatched\": \"fail\",\n  \"stubs\": [".utf8)
        var text = old.map { Data($0.text.prefix($0.insertionPoint)) } ?? opening
        let wasEmpty = old?.stubs.all.isEmpty ?? true
        for (index, stub) in stubs.enumerated() {
            text += Data((index == 0 && wasEmpty ? "\n    " : ",\n    ").utf8)
            text += Data(JSON.object(try writer.members(of: stub, withSource: false)).indented(level: 2))
        }
        if wasEmpty && !stubs.isEmpty { text += Data("\n  ".utf8) }
        text += old.map { $0.text.dropFirst($0.insertionPoint) } ?? Data("]\n}\n".utf8)
        return text
    }

    private static func isStable(_ header: Header) -> Bool {
        let name = header.name.lowercased()
        return !volatileNames.contains(name) && !volatileFragments.contains(where: name.hasBytes)
            && !["-time", "-date", "-timestamp"].contains(where: name.hasSuffix) && !header.value.hasBytes("'nonce-")
    }
}
