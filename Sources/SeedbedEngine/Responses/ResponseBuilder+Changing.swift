#if HAS_ENGINE
extension ResponseBuilder {
    /// Changes places in the JSON body, whether that was given as a model, as text or as a file. `nil` is `null`.
    ///
    /// ```swift
    /// Stub.get("/home").file("home.json").changing(["posts[0].kind": "poll", "next": nil])
    /// ```
    ///
    /// `[*]` stands for every item of a list. A path that leads nowhere is an error at the stub's line. To add or remove
    /// a key, use `patching(json:)`.
    public func changing(_ changes: [String: Any?]) -> Self {
        editingJSON { body in
            try changes.sorted { $0.key < $1.key }.reduce(into: body) { body, change in
                do {
                    let value = try JSON(literal: change.value, at: change.key)
                    for place in try JSONPlace(change.key).found(in: body) { body.set(value, at: place.steps[...]) }
                } catch {
                    throw SeedbedError.wrapping(error, in: "cannot change \(quoted(change.key))")
                }
            }
        }
    }

    /// Edits the JSON body now, and again for a set that has an encoder.
    func editingJSON(_ edit: @escaping (JSON) throws -> JSON) -> Self {
        // The new values need not be `Sendable`. They are read again only while a set of stubs is made.
        nonisolated(unsafe) let edit = edit
        return changing { response in
            let old = response.reply.body
            guard response.hasOwnBody else {
                throw SeedbedError.invalid(
                    "there is no whole body to change; give the JSON first, or patch a real answer with patching(json:)"
                )
            }
            let edited: @Sendable (Data) throws -> Data = { body in
                let name = "the body to change"
                let json = try JSONReader.read(utf8Text(of: body, name: name), name: name) { try $0.tree() }
                return Data(try edit(json).compactText().utf8)
            }
            let encode = response.encodeBody
            response.encodeBody = { try edited(encode?() ?? old) }
            do {
                response.reply.body = try edited(old)
            } catch {
                response.editProblem = response.editProblem ?? .wrapping(error)
            }
        }
    }
}

extension StubResponse {
    /// Whether it was given a body, in one piece.
    var hasOwnBody: Bool { !reply.body.isEmpty && reply.chunks == nil }
}

extension JSONPlace {
    /// Each place in `root` that the path leads to. It throws if there is none.
    fileprivate func found(in root: JSON) throws -> [JSONPlace] {
        var found = [(place: JSONPlace(), value: root)]
        for step in steps {
            let next = found.flatMap { place, value in
                value.children.filter { Self.step(step, takes: $0.step) }.map { (place.appending($0.step), $0.value) }
            }
            guard !next.isEmpty else { throw Self.lack(of: step, in: found[0].value, at: found[0].place) }
            found = next
        }
        return found.map(\.place)
    }

    /// As in `tags.0`, an index may be written as a key.
    private static func step(_ written: Step, takes actual: Step) -> Bool {
        if case .key(let key) = written, let index = Int(key), actual == .index(index) { return true }
        return written == .each || written == actual
    }

    private static func lack(of step: Step, in value: JSON, at place: JSONPlace) -> SeedbedError {
        if let elements = value.elements { return .invalid("\(place) is a list of \(counted(elements.count, "item"))") }
        guard let members = value.members, case .key(let key) = step else {
            return .invalid("\(place) is \(value == .null ? "null" : "of the type \(value.typeName)")")
        }
        let guess = members.isEmpty ? "" : "; did you mean \(quoted(nearest(to: key, among: members.map(\.key))))?"
        return .invalid(
            "\(place) has no \(quoted(key))\(guess.isEmpty ? "." : guess) To add a key, use patching(json:)")
    }
}
#endif
