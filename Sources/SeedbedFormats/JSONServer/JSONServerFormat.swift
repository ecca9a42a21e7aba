import SeedbedEngine

/// json-server's `db.json`: an object whose lists and objects are each served at their key.
struct JSONServerFormat: StubFormat {
    /// Keys that mark another format, whatever the file is called.
    private static let marks: Set = ["stubs", "openapi", "swagger", "mappings"]
    /// Keys of other formats that a database may have too.
    private static let foreignKeys: Set = [
        "log", "item", "request", "interactions", "http_interactions", "collection", "consumer",
    ]
    private static let stubFileKeys: Set = [
        "version", "unmatched", "include", "recorded", "rules", "collections", "seed", "now", "extraQuery",
    ]

    let name = "json-server's database"

    /// The file has no mark of its own, so its name or its lists of items have to tell.
    func recognizes(_ input: StubInput) -> Bool {
        let isNamed = fileName(of: input.name).lowercased() == "db.json"
        guard let outline = outline(of: input, isNamed: isNamed) else { return false }
        let own = outline.filter { !Self.stubFileKeys.contains($0.key) }
        if own.isEmpty || outline.contains(where: Self.isPartOfStubFile) { return false }
        if isNamed { return true }
        guard outline.allSatisfy({ $0.key == "$schema" || $0.value.scalarText == nil }) else { return false }
        return own.contains { member in
            guard let list = member.value.elements else { return false }
            return list.first?["id"] != nil || !Self.isMistyped(member.key)
        }
    }

    func stubs(in input: StubInput) throws -> Stubs {
        var database = JSONServerDatabase(source: fileName(of: input.name))
        let text = try utf8Text(of: input.data, name: input.name)
        try JSONReader.read(text, name: printable(input.name), lenient: true) { try database.read($0) }
        do {
            return try database.stubs()
        } catch {
            throw SeedbedError.wrapping(error, in: printable(input.name))
        }
    }

    /// The members at the top, as far as they can be read, with only the first element of a list and none of an
    /// object. It is `nil` once a key shows another format.
    private func outline(of input: StubInput, isNamed: Bool) -> [JSON.Member]? {
        var members: [JSON.Member]? = []
        try? JSONReader.read(utf8Text(of: input.data, name: input.name), name: nil, lenient: true) { json in
            try json.object { key, _ in
                let opening = try json.peek()
                let mayBeData = isNamed && (key != "log" || opening == ASCII.openBracket)
                if Self.marks.contains(key) || Self.foreignKeys.contains(key) && !mayBeData {
                    members = nil
                    throw CancellationError()
                }
                var value: JSON = opening == ASCII.openBrace ? .object([]) : .string("")
                defer { members?.append(JSON.Member(key, value)) }
                guard opening == ASCII.openBracket else { return try json.skipUnchecked() }
                value = .array([])
                try json.array {
                    if value == .array([]) { value = .array([try json.tree()]) } else { try json.skipUnchecked() }
                }
            }
        }
        return members
    }

    /// Whether the member is a list of stubs, rules, collections or included files, under whichever key.
    private static func isPartOfStubFile(_ member: JSON.Member) -> Bool {
        guard let first = member.value.elements?.first else { return false }
        let keys = Set(first.members?.map(\.key) ?? [])
        if member.key == "include" { return first.string != nil }
        if keys.isSuperset(of: ["url", "items"]) { return !keys.contains("id") || member.key == "collections" }
        if keys.contains("id") { return false }
        return keys.contains("request") || keys.contains("response")
            || member.key == "collections" && keys.contains("url")
    }

    /// Whether the key is a slip of the pen for a list of a stub file.
    private static func isMistyped(_ key: String) -> Bool {
        ["stubs", "rules", "collections", "include"].contains {
            Array($0).difference(from: Array(key.prefix(20).lowercased())).count <= 2
        }
    }
}
