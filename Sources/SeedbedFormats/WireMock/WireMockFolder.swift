import SeedbedEngine

/// The folder that holds `mappings` and `__files`.
final class WireMockFolder {
    typealias Listing = (files: [String], folders: [String])

    private let root: String
    private let bodyFolder: String
    private var bodies: [String: Data] = [:]

    /// The root that `path` is, or is within.
    init?(around path: String) {
        let steps = realPath(of: path).pieces("/")
        if Self.isFolder(path + "/mappings") || Self.isFolder(path + "/__files") {
            root = path
        } else if let index = steps.lastIndex(of: "mappings") {
            root = steps[..<index].joined(separator: "/")
        } else {
            return nil
        }
        bodyFolder = realPath(of: root + "/__files")
    }

    var bodyPaths: [String] { Array(bodies.keys) }

    func mappings(in path: String) throws -> Listing { try Self.list(path == root ? path + "/mappings" : path) }

    /// The contents of a file in `__files`.
    func body(_ name: String) throws -> Data {
        let path = try inside(name)
        let data = try bodies[path] ?? readFile(at: path)
        bodies[path] = data
        return data
    }

    /// The files below a folder of `__files`, each as a path from there that starts with a slash.
    func names(below name: String) throws -> [String] {
        let path = try inside(name)
        return try Self.list(path).files.map { String(lossy: $0.utf8.dropFirst(path.utf8.count)) }
    }

    /// WireMock serves each file at its own path, if no mapping matches. Those that are a mapping's body are left out.
    func unnamedFiles(warnings: inout [String]) -> [Stub] {
        ((try? names(below: "")) ?? []).sorted().compactMap { name in
            do {
                guard try bodies[inside(name)] == nil else { return nil }
                var stub = Stub(
                    RequestPattern(method: "GET", url: Self.url(of: name), source: .named("__files")).withAnyQuery)
                stub.response.reply = Reply(body: try body(name), mediaType: MediaType.forFile(name))
                stub.isFallback = true
                return stub
            } catch {
                warnings.append("\(printable(bodyFolder + name)): skipped: \(error)")
                return nil
            }
        }
    }

    static func url(of name: String) -> String { percentEncoded(name, keeping: "-._~/!$&'()+,:=@") }

    private func inside(_ name: String) throws -> String {
        let path = realPath(of: URL(fileURLWithPath: bodyFolder + "/" + name).standardized.path)
        guard (path + "/").utf8.starts(with: (bodyFolder + "/").utf8) else {
            throw SeedbedError.invalid("the body \(quoted(name)) is outside __files")
        }
        return path
    }

    /// In the order of the disk, as that is how WireMock decides between mappings of one priority.
    private static func list(_ top: String) throws -> Listing {
        var listing: Listing = ([], [])
        var seen: Set<String> = []
        func visit(_ folder: String) throws {
            guard seen.insert(realPath(of: folder)).inserted else { return }
            listing.folders.append(folder)
            guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
                throw SeedbedError.invalid("cannot read the folder \(folder)")
            }
            for name in names where !name.hasPrefix(".") {
                let path = folder + "/" + name
                if isFolder(path) { try visit(path) } else { listing.files.append(path) }
            }
        }
        if isFolder(top) { try visit(top) }
        return listing
    }

    private static func isFolder(_ path: String) -> Bool {
        var isDirectory: ObjCBool = false
        return FileManager.default.fileExists(atPath: path, isDirectory: &isDirectory) && isDirectory.boolValue
    }
}
