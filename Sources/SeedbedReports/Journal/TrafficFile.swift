import SeedbedEngine

/// The requests in a HAR file, in a journal of `--journal`, or in a saved answer of the control API's `journal`.
package struct TrafficFile {
    package private(set) var objects: [JournalObject] = []
    package private(set) var warnings: [String] = []
    package private(set) var isArchive = false

    package init(path: String) throws {
        try self.init(text: readFile(at: path), name: printable(path), folder: folder(of: path))
    }

    /// - Parameter folder: Where an archive's body files are.
    package init(text: Data, name: String, folder: String? = nil) throws {
        try JSONReader.read(utf8Text(of: text, name: name), name: name, lenient: true) { json in
            json.damagedCharacters = 0
            while try json.peek() != 0 { try readValue(from: json, folder: folder) }
        }
    }

    private mutating func readValue(from json: JSONReader, folder: String?) throws {
        let start = try json.start()
        guard try json.peek() != ASCII.openBracket else {
            return try json.array { try readValue(from: json, folder: folder) }
        }
        var members: [JSON.Member] = []
        var hasLog = false
        try json.object { key, _ in
            guard key == "log" else { return members.append(JSON.Member(key, try json.tree())) }
            hasLog = true
            isArchive = true
            try HAREntry.forEach(inLog: json, folder: folder, extraKeys: JournalEntry.archivedKeys) { entry, number in
                guard !entry.url.isEmpty else {
                    return warnings.append("entry \(number) is left out: this is no request, as it has no \"url\".")
                }
                objects.append(JournalObject(JournalEntry(archived: &entry, number: objects.count + 1)))
                warnings += entry.warnings.map { "entry \(number): \($0)" }
            }
        }
        guard !hasLog else { return }
        do {
            objects.append(try JournalObject(json: .object(members), number: objects.count + 1))
        } catch let error as SeedbedError {
            throw json.problem("\(error); give a HAR file, or a journal that --journal wrote", at: start)
        }
    }
}
