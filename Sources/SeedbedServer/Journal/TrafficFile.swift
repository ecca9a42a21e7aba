import SeedbedCore

/// The requests in a HAR file, in a journal of `--journal`, or in a saved answer of the control API's `journal`.
package struct TrafficFile {
    package private(set) var objects: [JournalObject] = []
    package private(set) var warnings: [String] = []
    package private(set) var isArchive = false

    package init(path: String) throws { try self.init(text: readFile(at: path), name: printable(path)) }

    package init(text given: Data, name: String) throws {
        let text = try utf8Text(of: given, name: name)
        try JSONReader.read(text, name: name, lenient: true) { json in
            json.damagedCharacters = 0
            while try json.peek() != 0 { try readValue(from: json) }
        }
    }

    private mutating func readValue(from json: JSONReader) throws {
        let start = try json.start()
        guard try json.peek() != ASCII.openBracket else {
            return try json.array { try readValue(from: json) }
        }
        let value = try json.tree()
        if let log = value["log"] {
            guard let entries = log["entries"]?.elements else {
                throw json.problem("this is not a HAR file: its log has no \"entries\"", at: start)
            }
            return read(archived: entries)
        }
        do {
            objects.append(try JournalObject(json: value, number: objects.count + 1))
        } catch let error as SeedbedError {
            throw json.problem("\(error); give a HAR file, or a journal that --journal wrote", at: start)
        }
    }

    private mutating func read(archived entries: [JSON]) {
        isArchive = true
        for (index, entry) in entries.enumerated() {
            do {
                objects.append(try JournalObject(json: ArchivedEntry(entry).journalJSON, number: objects.count + 1))
            } catch {
                warnings.append("entry \(index + 1) is left out: \(error).")
            }
        }
    }
}
