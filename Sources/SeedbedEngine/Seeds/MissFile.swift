#if HAS_ENGINE
/// The file in which a seeded app lists its requests that had no stub, one on each line, for its launcher to read.
///
/// If the request failed, a tab and the percent-encoded explanation follow it on its line.
package enum MissFile {
    package struct Line: Sendable {
        package let request: String
        /// `nil` if the request went to the network.
        package let explanation: String?
    }

    /// The file is made at once, which tells the launcher that the app has read its seeds.
    static func observer(appendingTo path: String) -> Engine.Observer {
        append("", to: path)
        return Engine.Observer(onRequest: { entry in
            guard entry.stub == nil else { return }
            let explanation = entry.explanation.map { "\t" + percentEncoded($0) } ?? ""
            append("\(entry.request)\(explanation)\n", to: path)
        })
    }

    private static func append(_ text: String, to path: String) {
        let descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { return warn("Misses cannot be written to \(path): \(systemErrorText).") }
        try? FileHandle(fileDescriptor: descriptor, closeOnDealloc: true).write(contentsOf: Data(text.utf8))
    }

    package static func lines(at path: String) -> [Line] {
        String(lossy: (try? readFile(at: path)) ?? Data()).pieces("\n").filter { !$0.isEmpty }.map { line in
            let (request, rest) = line.cut(at: "\t")
            return Line(request: request, explanation: rest.map { String(lossy: percentDecoded($0)) })
        }
    }
}
#endif
