import SeedbedHost

/// Applies a stub file whenever it or one of its body files is saved.
///
/// It polls, since editors save by replacing a file, which ends a watch on its descriptor.
struct FileWatcher {
    private let path: String
    private let initial: Stamp

    /// Make it before the file is first read, so that no save is missed.
    init(_ path: String) {
        self.path = path
        initial = Self.stamps(of: [path])[0]
    }

    /// Watches until the process ends.
    func start(
        from first: Stubs, load: @escaping @Sendable () throws -> Stubs,
        apply: @escaping @Sendable (Stubs) throws -> Void
    ) {
        startThread(named: "seedctl.watch") {
            var files = first.files
            var applied = Self.stamps(of: files).map { $0.path == path ? initial : $0 }
            var previous = applied
            var complaint: String?
            while true {
                Thread.sleep(forTimeInterval: complaint == nil ? 0.05 : 0.25)
                let now = withAutoreleasePool { Self.stamps(of: files) }
                // A file that is still changing is in the middle of its save.
                guard now == previous else {
                    previous = now
                    continue
                }
                // After a failure the fix may be a body file that is not yet known, so the file is tried again.
                guard now != applied || complaint != nil else { continue }
                do {
                    let stubs = try load()
                    try apply(stubs)
                    Console.note("applied \(path): \(counted(stubs.all.count, "stub")).")
                    files = stubs.files
                    complaint = nil
                } catch {
                    if now != applied || complaint != "\(error)" { Console.error("\(error)\nThe earlier stubs stay.") }
                    complaint = "\(error)"
                }
                applied = files.map { file in now.first { $0.path == file } ?? Self.stamps(of: [file])[0] }
                previous = applied
            }
        }
    }

    private struct Stamp: Equatable {
        let path: String
        let modified: Date
        let identity: String
    }

    private static func stamps(of files: [String]) -> [Stamp] {
        files.map { file in
            let facts = (try? FileManager.default.attributesOfItem(atPath: realPath(of: file))) ?? [:]
            let identity = "\(facts[.size] ?? "") \(facts[.systemFileNumber] ?? "")"
            return Stamp(path: file, modified: facts[.modificationDate] as? Date ?? .distantPast, identity: identity)
        }
    }
}
