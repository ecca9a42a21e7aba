#if HAS_ENGINE
/// A place in a JSON value, such as `$.posts[0].kind`.
package struct JSONPlace: Sendable, Hashable, CustomStringConvertible {
    package enum Step: Sendable, Hashable {
        case key(String)
        case index(Int)
        /// Every item of a list, or every member of an object whose keys are ids.
        case each

        /// `each` for an index, and for a key that is an id.
        package var general: Step {
            guard case .key(let key) = self else { return .each }
            let mayBeID = key.utf8.contains(where: \.isDigit)
            return mayBeID && [.number, .generated].contains(ValueShape(key)) ? .each : self
        }

        package func appended(to path: String) -> String {
            switch self {
            case .key(let key): JSON.path(path, key: key)
            case .index(let index): "\(path)[\(index)]"
            case .each: path + "[*]"
            }
        }
    }

    package private(set) var steps: [Step] = []

    /// The whole value.
    package init() {}

    /// Reads JSONPath's notation. The `$.` at its start may be left out, and `[]` and `.*` mean `[*]`.
    package init(_ text: String) throws {
        var rest = text.trimmed[...]
        if rest == "$" || rest.hasPrefix("$.") || rest.hasPrefix("$[") { rest = rest.dropFirst() }
        let mistake = SeedbedError.invalid("\(quoted(text)) is no JSON path; write one such as $.posts[0].kind")
        while let first = rest.first {
            if first == "[" {
                let quote = rest.dropFirst().prefix(1).filter("\"'".contains)
                let inside = rest.dropFirst(1 + quote.count)
                guard let end = inside.range(of: quote + "]") else { throw mistake }
                let word = String(inside[..<end.lowerBound])
                let step: Step? =
                    !quote.isEmpty ? .key(word) : ["", "*"].contains(word) ? .each : Int(word).map(Step.index)
                guard let step else { throw mistake }
                steps.append(step)
                rest = inside[end.upperBound...]
            } else {
                let key = rest.dropFirst(first == "." ? 1 : 0).prefix { !".[]".contains($0) }
                guard !key.isEmpty else { throw mistake }
                steps.append(key == "*" ? .each : .key(String(key)))
                rest = rest[key.endIndex...]
            }
        }
    }

    package var description: String { steps.reduce("$") { $1.appended(to: $0) } }

    /// The same place in every item of each list on the way.
    package var general: JSONPlace { steps.reduce(JSONPlace()) { $0.appending($1.general) } }

    package func appending(_ step: Step) -> JSONPlace {
        var copy = self
        copy.steps.append(step)
        return copy
    }
}

extension JSON {
    /// The members or the elements, each with the step that leads to it.
    package var innerPlaces: [(step: JSONPlace.Step, value: JSON)] {
        members?.map { (.key($0.key), $0.value) } ?? elements?.enumerated().map { (.index($0), $1) } ?? []
    }

    /// Replaces the value that keys and indices lead to, if there is one. `nil` removes a member.
    package mutating func set(_ new: JSON?, at steps: ArraySlice<JSONPlace.Step>) {
        switch (self, steps.first) {
        case (_, nil):
            self = new ?? .null
        case (.object(var members), .key(let key)):
            guard let index = members.lastIndex(where: { $0.key == key }) else { return }
            // Letting go of the old value keeps the members from being copied.
            self = .null
            if steps.count == 1 && new == nil {
                members.remove(at: index)
            } else {
                members[index].value.set(new, at: steps.dropFirst())
            }
            self = .object(members)
        case (.array(var elements), .index(let index)) where elements.indices.contains(index):
            self = .null
            elements[index].set(new, at: steps.dropFirst())
            self = .array(elements)
        default:
            break
        }
    }
}
#endif
