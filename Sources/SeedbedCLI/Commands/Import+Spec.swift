import SeedbedHost

extension Command {
    /// Writes a spec's stubs to `file`. Returns false, having done nothing, if the operand is no spec.
    static func importSpec(_ arguments: Arguments, to file: RecordingFile) throws -> Bool {
        let path = arguments.operands[0]
        guard startsAsSpec(path) else {
            guard !arguments.has("--spec-status"), !arguments.has("--spec-server") else {
                throw Misuse("--spec-status and --spec-server need an OpenAPI document as FILE.")
            }
            return false
        }
        if let option = ["--ignore", "--timing", "--redact", "--keep"].first(where: arguments.has) {
            throw Misuse("\(option) is for traffic, and \(path) is an OpenAPI document.")
        }
        var stubs = try arguments.stubs()
        let hosts = arguments.all("--host")
        if !hosts.isEmpty {
            stubs.all = try stubs.all.filter { try hosts.contains(where: $0.compiled().normal.isOn) }
        }
        guard !stubs.all.isEmpty else {
            let place = hosts.isEmpty ? "" : " on \(hosts.joined(separator: " or "))"
            throw SeedbedError.invalid("\(path) has no operation to write\(place).")
        }
        let saved = try file.save(stubs)
        for warning in saved.warnings { Console.warning(warning) }
        Console.note("Wrote \(counted(saved.count, "stub")) to \(arguments["--output"] ?? "").")
        return true
    }

    /// Looks only at a file's start, since a HAR file can be large, and not into a pipe, which can be read only once.
    private static func startsAsSpec(_ path: String) -> Bool {
        let url = URL(fileURLWithPath: path).resolvingSymlinksInPath()
        let isFile = (try? url.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true
        let start = isFile ? try? FileHandle(forReadingFrom: url).read(upToCount: 1 << 20) : nil
        return OpenAPI.recognizes(start ?? Data(), path: path)
    }
}
