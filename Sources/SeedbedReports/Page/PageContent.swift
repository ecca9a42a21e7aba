import SeedbedEngine

/// What the traffic page shows, as its scripts read it.
package struct PageContent {
    private let objects: [JournalObject]
    /// How many secrets were known once the objects had been redacted.
    package let secretCount: Int
    /// The number of the journal's oldest request.
    var first = 0
    var dropped = 0
    var unused: [String] = []
    var states: [(name: String, isSet: Bool)] = []
    var collections: [JSON] = []

    init(_ objects: [JournalObject], redactor: Redactor) {
        self.objects = objects.prepared(by: redactor)
        secretCount = redactor.secretCount
    }

    /// Appends one JSON object that is safe in a script element.
    package func append(to text: inout Data, after settings: [JSON.Member] = []) {
        let facts = JSON.fields([
            "first": .integer(first), "dropped": .integer(dropped), "secrets": .integer(secretCount),
            "unused": .array(unused.map(JSON.string)), "collections": .array(collections),
            "states": .array(states.map { .fields(["name": .string($0.name), "isSet": .bool($0.isSet)]) }),
        ])
        // Entry by entry, since a tree of them all would be one more copy of every body.
        text.append(contentsOf: JSON.object(settings + (facts.members ?? [])).scriptBytes.dropLast())
        text.append(contentsOf: #","entries":["#.utf8)
        var room = JournalObject.totalLimit
        for (index, var object) in objects.enumerated() {
            if index > 0 { text.append(ASCII.comma) }
            object.decodeRequestBody(taking: &room)
            text.append(contentsOf: object.json(withNumber: true).scriptBytes)
        }
        text.append(contentsOf: "]}".utf8)
    }
}
