import SeedbedEngine

/// What a `db.json` holds, and the collections that answer for it.
struct JSONServerDatabase {
    private struct List {
        let name: String
        let items: [JSON]
        /// The fields that some item has.
        let fields: Set<String>
    }

    private let source: String
    private var lists: [List] = []
    /// The objects, and the lists of anything but objects.
    private var others: [JSON.Member] = []
    /// Version 1 writes `$schema` into its files.
    private var version = 0

    init(source: String) { self.source = source }

    mutating func read(_ json: JSONReader) throws {
        var names: Set<String> = []
        try json.object { name, position in
            guard names.insert(name).inserted else {
                throw json.problem("the key \(quoted(name)) is given twice", at: position)
            }
            guard !name.isEmpty, !name.hasBytes("/") else {
                throw json.problem("a key of json-server's database is one step of a path; rename it", at: position)
            }
            if try json.peek() == ASCII.openBracket { return try readList(json, named: name) }
            let value = try json.tree()
            if name == "$schema" {
                version = 1
            } else if value.members != nil {
                others.append(JSON.Member(name, value))
            } else {
                throw json.problem(
                    "json-server's database holds lists and objects, not a \(value.typeName); remove this key",
                    at: position)
            }
        }
    }

    private mutating func readList(_ json: JSONReader, named name: String) throws {
        var items: [JSON] = []
        var ids: Set<String> = []
        try json.array {
            let position = try json.start()
            let item = Self.withWholeIDs(try json.tree())
            if let id = item["id"], id != .null, id.string == nil, Int(id.scalarText ?? "") == nil {
                throw json.problem("an id is text or a 64-bit integer; put this one in quotes", at: position)
            }
            if let id = item["id"]?.scalarText, !id.isEmpty, !ids.insert(id).inserted {
                throw json.problem("two items have the id \(quoted(id)); change one", at: position)
            }
            items.append(item)
        }
        guard items.allSatisfy({ $0.members != nil }) else { return others.append(JSON.Member(name, .array(items))) }
        let fields = Set(items.lazy.flatMap { $0.members ?? [] }.map(\.key))
        lists.append(List(name: name, items: Self.withIDs(items, taken: ids), fields: fields))
    }

    /// To JavaScript `1.0` is `1`, so an id or a parent's id may be written either way.
    private static func withWholeIDs(_ item: JSON) -> JSON {
        guard let members = item.members else { return item }
        return .object(
            members.map { member in
                guard member.key == "id" || member.key.hasSuffix("Id"), case .number(let text) = member.value,
                    Int(text) == nil, let whole = Double(text).flatMap({ Int(exactly: $0) })
                else { return member }
                return JSON.Member(member.key, .integer(whole))
            })
    }

    /// Gives a free id to each item that has none, as version 1 does.
    private static func withIDs(_ items: [JSON], taken: Set<String>) -> [JSON] {
        let areText = items.contains { $0["id"]?.string?.isEmpty == false }
        var number = 0
        return items.map { item in
            guard item["id"] == nil || item["id"] == .null || item["id"] == .string("") else { return item }
            repeat { number += 1 } while taken.contains(String(number))
            return JSON.fields(["id": areText ? .string(String(number)) : .integer(number)]).over(item)
        }
    }

    func stubs() throws -> Stubs {
        var stubs = Stubs([], unmatched: .fail)
        let singulars = lists.map { singular(of: $0.name) }
        var collections = zip(lists, singulars).map { list, singular in
            collection(
                list.name, singular: singular, items: list.items, routes: nestedRoutes(to: list, singulars: singulars))
        }
        for other in others {
            if other.value.members == nil {
                var stub = Stub(RequestPattern(method: "GET", url: Self.url(of: other.key), source: .named(source)))
                stub.response = StubResponse(
                    Reply(body: Data(other.value.compactText().utf8), mediaType: MediaType.json))
                stubs.all.append(stub)
                stubs.warnings.append(
                    "\(printable(source)): \(quoted(other.key)) is no list of objects, so it answers only GET")
            } else {
                collections.append(single(other.key, value: other.value))
            }
        }
        stubs.collections = collections.map { json in
            let text = Data(json.compactText().utf8)
            return CollectionDeclaration(source: .named(source)) { _ in text }
        }
        _ = try Engine(unmatched: .fail).makeStores(for: stubs)
        return stubs
    }

    private func collection(_ name: String, singular: String, items: [JSON], routes: [JSON]) -> JSON {
        .fields([
            "url": .string(Self.url(of: name)),
            "jsonServer": .fields(["version": .integer(version), "singular": .string(singular)]),
            "extraQuery": .string("allow"), "errors": .fields(["404": .object([])]),
            "routes": routes.isEmpty ? nil : .array(routes), "items": .array(items),
        ])
    }

    /// An object is the only item of a collection, with an id that no answer shows.
    private func single(_ name: String, value: JSON) -> JSON {
        let id = "$id"
        let post = JSON.fields([
            "does": .string("replace"), "request": .string("POST " + Self.url(of: name)), "status": .integer(201),
        ])
        let item = JSON.object([JSON.Member(id, .integer(1))]).over(value)
        return JSON.fields(["single": .bool(true), "id": .string(id), "hidden": .string(id)])
            .over(collection(name, singular: name, items: [item], routes: [post]))
    }

    /// `/posts/{postId}/comments`, for each list that these items name, or may yet name.
    private func nestedRoutes(to list: List, singulars: [String]) -> [JSON] {
        // Each of many lists under each other one would make too many routes.
        let takesAnyParent = lists.count <= 12 || list.items.isEmpty && lists.count <= 50
        return zip(lists, singulars).flatMap { parent, singular -> [JSON] in
            let field = singular + "Id"
            guard field.utf8.allSatisfy(\.isNameCharacter), takesAnyParent || list.fields.contains(field) else {
                return []
            }
            let url = Self.url(of: parent.name) + "/{\(field)}" + Self.url(of: list.name)
            return [("list", "GET"), ("create", "POST")].map { action, method in
                JSON.fields(["does": .string(action), "request": .string("\(method) \(url)")])
            }
        }
    }

    /// What one item of a list is called. Where English allows several words, a field such as `movieId` decides.
    private func singular(of name: String) -> String {
        let endings = [
            ("people", "person"), ("children", "child"), ("men", "man"), ("ies", "y"), ("sses", "ss"), ("xes", "x"),
            ("ches", "ch"), ("shes", "sh"), ("tuses", "tus"), ("ss", "ss"), ("s", ""), ("es", ""), ("ves", "f"),
            ("ves", "fe"), ("zes", ""), ("", ""),
        ]
        let words = endings.filter { $0.0.isEmpty || name.hasSuffix($0.0) }.map {
            String(name.dropLast($0.0.count)) + $0.1
        }
        return words.first { word in lists.contains { $0.fields.contains(word + "Id") } } ?? words[0]
    }

    private static func url(of name: String) -> String { "/" + percentEncoded(name) }
}
