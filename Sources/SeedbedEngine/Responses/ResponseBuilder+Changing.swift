#if HAS_ENGINE
extension ResponseBuilder {
    /// Changes places in the JSON body, whether that was given as a model, as text or as a file. `nil` is `null`.
    ///
    /// ```swift
    /// Stub.get("/home").file("home.json").changing(["posts[0].kind": "poll", "next": nil])
    /// ```
    ///
    /// `[*]` stands for every item of a list. A path that leads nowhere is an error at the stub's line. To add a key
    /// that is not there, as a model's `nil` is not, end the path in `?`. To remove one, use `patching(json:)`.
    public func changing(_ changes: [String: Any?]) -> Self {
        editingJSON { body in
            try changes.sorted { $0.key < $1.key }.reduce(into: body) { body, change in
                do {
                    let value = try JSON(literal: change.value, at: change.key)
                    try body.set(value, atPath: change.key)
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

extension JSON {
    fileprivate mutating func set(_ value: JSON, atPath path: String) throws {
        let mayAdd = path.hasSuffix("?")
        let steps = try JSONPlace(mayAdd ? String(path.dropLast()) : path).steps
        guard mayAdd, case .key(let key) = steps.last else {
            for (place, _) in try JSONPlace.find(steps, in: self) { set(value, at: place.steps[...]) }
            return
        }
        for (place, parent) in try JSONPlace.find(steps.dropLast(), in: self) {
            guard parent.members != nil else { throw JSONPlace.lack(of: .key(key), in: parent, at: place) }
            set(parent.setting(key, to: value), at: place.steps[...])
        }
    }
}

extension JSONPlace {
    /// Each place in `root` that the steps lead to. It throws if there is none.
    fileprivate static func find(_ steps: [Step], in root: JSON) throws -> [(place: JSONPlace, value: JSON)] {
        var found = [(place: JSONPlace(), value: root)]
        for step in steps {
            let next = found.flatMap { place, value in
                value.innerPlaces.filter { Self.step(step, takes: $0.step) }.map {
                    (place.appending($0.step), $0.value)
                }
            }
            guard !next.isEmpty else { throw Self.lack(of: step, in: found[0].value, at: found[0].place) }
            found = next
        }
        return found
    }

    /// As in `tags.0`, an index may be written as a key.
    private static func step(_ written: Step, takes actual: Step) -> Bool {
        if case .key(let key) = written, let index = Int(key), actual == .index(index) { return true }
        return written == .each || written == actual
    }

    fileprivate static func lack(of step: Step, in value: JSON, at place: JSONPlace) -> SeedbedError {
        if let elements = value.elements { return .invalid("\(place) is a list of \(counted(elements.count, "item"))") }
        guard let members = value.members, case .key(let key) = step else {
            return .invalid("\(place) is \(value == .null ? "null" : "of the type \(value.typeName)")")
        }
        let guess = members.isEmpty ? "" : "; did you mean \(quoted(nearest(to: key, among: members.map(\.key))))?"
        return .invalid(
            "\(place) has no \(quoted(key))\(guess.isEmpty ? "." : guess) To add the key, end the path in \"?\"")
    }
}
#endif
