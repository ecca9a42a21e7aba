import SeedbedEngine

extension Engine {
    var collectionsJSON: JSON {
        .array(currentStores.map { .fields(["url": .string($0.shape.url), "items": $0.items()]) })
    }

    /// The collection with this URL, or with this path, which needs no first slash.
    func store(named name: String) -> ItemStore? { store(at: name) ?? store(at: "/" + name) }
}

extension ItemStore {
    /// The items as they are stored, so that they can be put back.
    func items() -> JSON { .array(lock.withLock { entries().map(\.item) }) }

    func replaceItems(with body: Data) throws {
        var items: [JSON] = []
        try JSONReader.read(utf8Text(of: body, name: "control"), name: "control", lenient: true) { json in
            try json.array { items.append(try json.tree()) }
        }
        try lock.withLock {
            for item in items { try checkType(of: item) }
            try replaceItems(with: items)
        }
    }
}

extension Reply {
    static func json(_ value: JSON) -> Reply {
        Reply(body: Data((value.compactText() + "\n").utf8), mediaType: MediaType.json)
    }
}
