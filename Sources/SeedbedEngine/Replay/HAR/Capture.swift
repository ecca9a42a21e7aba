#if HAS_ENGINE
/// Traffic that another program has recorded.
package struct Capture {
    package var exchanges: [Exchange] = []
    /// The requests that cannot be replayed. Their secrets may still stand in others.
    package var skipped: [StubRequest] = []
    package var warnings: [String] = []

    package init() {}

    /// The stubs that replay it, with its secrets.
    package func stubs(named name: String) -> Stubs {
        var stubs = Stubs(ReplayPlan(exchanges, sourceName: fileName(of: name)).stubs)
        for index in stubs.all.indices { stubs.all[index].pattern.replays = .archive }
        stubs.warnings = warnings.map { "\(printable(name)): \($0)" }
        return stubs
    }
}

// The HAR reader is in this module because an app loads such a file through `SEEDBED_FILE`.
extension Capture {
    /// Reads a whole HAR file, keeping the entries whose URL `keeps` accepts.
    package init(har text: Data, name: String, folder: String?, keeps: (String) -> Bool = { _ in true }) throws {
        self.init()
        try JSONReader.read(utf8Text(of: text, name: name), name: printable(name), lenient: true) { json in
            try json.object { key, _ in
                guard key == "log" else { return try json.skipUnchecked() }
                self = try Capture(log: json, folder: folder, keeps: keeps)
            }
        }
    }

    init(log json: JSONReader, folder: String?, keeps: (String) -> Bool = { _ in true }) throws {
        self.init()
        try HAREntry.forEach(inLog: json, folder: folder) { entry, number in
            guard keeps(entry.url) else { return }
            do {
                exchanges += try entry.exchange(number: number).separatingCachedBody
            } catch {
                skipped.append(entry.sent)
                entry.warnings = ["skipped: \(error)"]
            }
            warnings += entry.warnings.map { "entry \(number) (\(entry.name)): \($0)" }
        }
    }
}

extension Exchange {
    /// A browser exports a 304 with the body from its cache. That body is for a plain request.
    fileprivate var separatingCachedBody: [Exchange] {
        guard reply.status == 304, !reply.body.isEmpty else { return [self] }
        var plain = self
        plain.reply.status = 200
        plain.request.headers = request.headers.filter { !$0.key.lowercased().hasPrefix("if-") }
        guard plain.request.headers.count < request.headers.count else { return [plain] }
        var conditional = self
        conditional.reply.body = Data()
        return [plain, conditional]
    }
}
#endif
