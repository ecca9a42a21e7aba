#if HAS_ENGINE
/// Reads stub files, format version 1, and HAR files in their place.
package enum StubFile {
    package static func load(_ path: String) throws -> Stubs {
        var stubs = try parse(readFile(at: path), name: path, folder: folder(of: path))
        stubs.files.append(path)
        return stubs
    }

    /// - Parameters:
    ///   - name: What errors call the text.
    ///   - folder: What the paths in it are relative to. With `nil`, it may name no file.
    ///   - foreign: Gives the stubs of an included file that is in another format, and `nil` for a stub file.
    package static func parse(_ data: Data, name: String, folder: String?, foreign: ((String) throws -> Stubs?)? = nil)
        throws -> Stubs
    {
        let includes = foreign.map { Includes(root: name, foreign: $0) }
        return try parse(utf8Text(of: data, name: name), name: name, folder: folder, includes: includes).stubs
    }

    /// Also returns the offset at which to insert more stubs: after the last stub, or after the `[` of an empty list. A
    /// HAR file has no such offset.
    package static func parseKeepingLayout(_ text: Data, name: String, folder: String?) throws -> (
        stubs: Stubs, insertionPoint: Int?
    ) {
        try parse(text, name: name, folder: folder, includes: nil)
    }

    static func parse(_ text: Data, name: String, folder: String?, includes: Includes?) throws -> (
        stubs: Stubs, insertionPoint: Int?
    ) {
        try JSONReader.read(text, name: printable(name), lenient: true) { json in
            let reader = StubReader(json, sourceName: fileName(of: name), folder: folder)
            var stubs = Stubs()
            var insertionPoint: Int?
            var archive: Capture?
            var included: Stubs?
            var isRecorded = false
            var hasOtherLists = false
            var seed: Int?
            var allowsExtraQuery = false
            let start = try json.start()
            guard try json.peek() != ASCII.openBracket else {
                throw json.problem("expected an object; write {\"stubs\": [...]}")
            }
            try reader.fields(
                [
                    "version", "unmatched", "include", "recorded", "stubs", "rules", "collections", "seed", "now",
                    "extraQuery",
                ],
                alsoAllowing: "log"
            ) { key in
                switch key {
                case "version":
                    let version = try reader.number()
                    guard version == 1 else {
                        throw SeedbedError.invalid(
                            "this release reads version 1, not \(secondsText(version)); update Seedbed")
                    }
                case "unmatched":
                    stubs.unmatched = try .named(json.string())
                case "rules":
                    hasOtherLists = true
                    try json.array { stubs.rules.append(try reader.rule()) }
                case "now":
                    stubs.now = try Date(instant: json.string())
                case "seed":
                    seed = try reader.seed()
                case "extraQuery":
                    allowsExtraQuery = try reader.allowsExtraQuery()
                case "collections":
                    hasOtherLists = true
                    try json.array { stubs.collections.append(try reader.collectionDeclaration()) }
                case "recorded":
                    isRecorded = try json.bool()
                case "include":
                    let includes = includes ?? Includes(root: name)
                    included = try reader.names().reduce(into: Stubs()) {
                        $0.append(try includes.load(reader.path(of: $1)))
                    }
                case "log":
                    archive = try Capture(log: json, folder: folder)
                default:
                    insertionPoint = try json.start() + 1
                    try json.array {
                        stubs.all.append(try reader.stub())
                        insertionPoint = json.offset
                    }
                }
            }
            if let archive {
                guard insertionPoint == nil else {
                    throw json.problem("give \"stubs\" or a HAR \"log\", not both", at: start)
                }
                stubs.append(archive.stubs(named: name))
            } else if insertionPoint == nil && included == nil && !hasOtherLists {
                throw json.problem("the key \"stubs\" is missing; write {\"stubs\": [...]}", at: start)
            }
            for index in stubs.all.indices where isRecorded { stubs.all[index].pattern.replays = .recording }
            for index in stubs.rules.indices { stubs.rules[index].seed = stubs.rules[index].seed ?? seed }
            if allowsExtraQuery { stubs = stubs.allowingExtraQuery() }
            stubs.warnings += reader.warnings
            stubs.files = Array(reader.bodies.keys)
            included?.append(stubs)
            if let own = stubs.unmatched { included?.unmatched = own }
            return (included ?? stubs, insertionPoint)
        }
    }
}

extension StubFile {
    /// Follows the `include` keys of one stub file, and of the files that they name.
    final class Includes {
        /// The files being read, outermost first.
        private var chain: [(identity: String, name: String)]
        private var finished: Set<String> = []
        private let foreign: ((String) throws -> Stubs?)?

        init(root name: String, foreign: ((String) throws -> Stubs?)? = nil) {
            chain = [(realPath(of: name), fileName(of: name))]
            self.foreign = foreign
        }

        /// The stubs of the file at `path`. A file that was included before gives none, so it keeps its first place.
        func load(_ path: String) throws -> Stubs {
            let identity = realPath(of: path)
            if let start = chain.firstIndex(where: { $0.identity == identity }) {
                let cycle = (chain[start...].map(\.name) + [fileName(of: path)]).joined(separator: " -> ")
                throw SeedbedError.invalid("the includes form a cycle, \(cycle); remove one of them")
            }
            guard chain.count <= Limits.includeDepth else {
                throw SeedbedError(.tooLarge, "includes are nested deeper than the limit of \(Limits.includeDepth)")
            }
            guard finished.insert(identity).inserted else { return Stubs() }
            chain.append((identity, fileName(of: path)))
            defer { chain.removeLast() }
            var stubs =
                try foreign?(path)
                ?? StubFile.parse(
                    utf8Text(of: readFile(at: path), name: path), name: path, folder: folder(of: path), includes: self
                ).stubs
            stubs.files.append(path)
            return stubs
        }
    }
}
#endif
