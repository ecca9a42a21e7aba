#if HAS_ENGINE
// Reads the objects, numbers, strings and lists that every part of a stub file is made of.
extension StubReader {
    /// Reads an object that may have each of `keys` once. A `null` counts as absent, except under `json`.
    func fields(_ keys: [String], alsoAllowing unlisted: String? = nil, _ field: (String) throws -> Void) throws {
        // One bit for each of `keys`, so that reading an object allocates nothing.
        var seen = 0
        try json.object { key, position in
            guard let index = keys.firstIndex(of: key) ?? (key == unlisted ? keys.count : nil) else {
                throw json.problem(
                    "unknown key \(quoted(key)); did you mean \"\(nearest(to: key, among: keys))\"?", at: position)
            }
            guard seen & (1 << index) == 0 else {
                throw json.problem("the key \"\(key)\" is given twice", at: position)
            }
            seen |= 1 << index
            if try json.peek() == UInt8(ascii: "n"), key != "json" { return try json.skip() }
            try located(at: json.offset) { try field(key) }
        }
    }

    /// A number, which may be in quotes.
    func number() throws -> Double {
        guard try json.peek() == ASCII.quote else { return Double(try json.number()) ?? .infinity }
        let text = try json.string()
        guard let value = Double(text.trimmed), JSON.isValid(Data(text.utf8)) else {
            throw SeedbedError.invalid("expected a number, found \(quoted(text))")
        }
        return value
    }

    func integer() throws -> Int {
        guard let value = Int32(exactly: try number()) else {
            throw SeedbedError.invalid("expected a whole number of at most \(Int32.max)")
        }
        return Int(value)
    }

    func delay() throws -> Double {
        let seconds = try number()
        try Reply.validate(delay: seconds)
        return seconds
    }

    func scalar() throws -> String {
        let start = try json.start()
        let value = try json.tree()
        guard let text = value.scalarText else {
            throw json.problem("expected a string, found \(value.typeName)", at: start)
        }
        return text
    }

    /// A name, or a list of names.
    func names() throws -> [String] { try list(of: json.string) }

    /// The items of a list. A single value counts as a list of one.
    func list<Item>(of item: () throws -> Item) throws -> [Item] {
        guard try json.peek() == ASCII.openBracket else { return [try item()] }
        var items: [Item] = []
        try json.array { items.append(try item()) }
        return items
    }

    /// An object of headers or form fields, each a value or a list of values.
    func values(allowingAny: Bool) throws -> [RequestPattern.Field] {
        var fields: [RequestPattern.Field] = []
        func value(_ name: String) throws {
            guard allowingAny, try json.peek() == ASCII.openBrace else {
                return fields.append(.init(name, try scalar()))
            }
            let start = json.offset
            guard let wildcard = try json.tree().wildcard else {
                throw json.problem(
                    #"expected a string, {"$any": true}, {"$absent": true}, {"$glob": "a*"} or {"$regex": "a.*"}"#,
                    at: start)
            }
            fields.append(.init(name, wildcard))
        }
        try json.object { name, _ in
            if try json.peek() == ASCII.openBracket { try json.array { try value(name) } } else { try value(name) }
        }
        return fields
    }

    func allowsExtraQuery() throws -> Bool {
        if try json.string().trimmed.equalsIgnoringCase("allow") { return true }
        throw SeedbedError.invalid("write \"allow\", or leave the key out to take a query only as written")
    }
}
#endif
