import SeedbedEngine

/// Where a journal, a page or an export goes. It replaces only an empty file or an earlier one of its kind.
package struct OutputFile: Sendable {
    /// A kind of file that Seedbed writes.
    package struct Kind: Sendable {
        /// What messages call one, such as "a journal".
        let name: String
        /// Whether a file's content is of this kind, also if an earlier release wrote it.
        let recognizes: @Sendable (Data) -> Bool

        package init(_ name: String, recognizes: @escaping @Sendable (Data) -> Bool) {
            self.name = name
            self.recognizes = recognizes
        }
    }

    package let path: String
    /// Whether it is a device, a pipe or one of the process's own descriptors, which are written to and never replaced.
    package let isStream: Bool

    /// Throws if writing would destroy another file.
    package init(_ path: String, for kind: Kind, force: Bool) throws {
        self.path = path
        var status = stat()
        let exists = stat(path, &status) == 0
        isStream = Self.descriptor(named: path) != nil || exists && status.st_mode & S_IFMT != S_IFREG
        guard exists, !isStream, !force, status.st_size > 0 else { return }
        let content = try? Data(contentsOf: URL(fileURLWithPath: realPath(of: path)), options: .mappedIfSafe)
        guard content.map(kind.recognizes) != true else { return }
        throw SeedbedError(
            .writeFailed,
            "\(printable(path)) exists, and is not \(kind.name) that Seedbed wrote. Name another file, or replace it "
                + "with --force (force: true).")
    }

    /// Writes all of it. An ordinary file is written whole or not at all.
    package func write(_ data: Data) throws {
        guard isStream else { return try writeFile(data, to: path, replacing: true) }
        let handle = try opened()
        do {
            try handle.write(contentsOf: data)
        } catch {
            throw failure(error.localizedDescription)
        }
    }

    /// Opens it, to write piece by piece. An ordinary file is emptied.
    package func opened() throws -> FileHandle {
        guard !path.utf8.contains(0) else { throw failure("the path holds a NUL character") }
        // Opening /dev/stdout anew would empty the file that a shell has sent it to.
        if let inherited = Self.descriptor(named: path) {
            let copy = fcntl(inherited, F_DUPFD_CLOEXEC, 0)
            guard copy >= 0 else { throw failure(systemErrorText) }
            return FileHandle(fileDescriptor: copy, closeOnDealloc: true)
        }
        // Without O_NONBLOCK, opening a named pipe that nobody reads would hang.
        let descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK, 0o600)
        guard descriptor >= 0, fcntl(descriptor, F_SETFL, 0) == 0 else { throw failure(systemErrorText) }
        return FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
    }

    private func failure(_ cause: String) -> SeedbedError {
        SeedbedError(.writeFailed, "cannot write \(printable(path)): \(cause).")
    }

    private static func descriptor(named path: String) -> Int32? {
        if path == "/dev/stdout" { return STDOUT_FILENO }
        if path == "/dev/stderr" { return STDERR_FILENO }
        return ["/dev/fd", "/proc/self/fd"].contains(folder(of: path)) ? Int32(fileName(of: path)) : nil
    }
}

/// Where a file goes that a test names: a relative path is beside the test's source file.
package func outputPath(_ path: String, beside source: StaticString) -> String {
    path.hasPrefix("/") ? path : folder(of: "\(source)") + "/" + path
}
