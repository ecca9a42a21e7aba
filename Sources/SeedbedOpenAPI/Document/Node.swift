import SeedbedEngine

/// A value of a YAML or JSON file, and its place there. An alias shares its anchor's node.
final class Node: Sendable {
    struct Member: Sendable {
        let key: String
        /// Where the key stands.
        let offset: Int
        let value: Node
    }

    enum Value: Sendable {
        /// Neither an array nor an object.
        case scalar(JSON)
        case list([Node])
        case mapping([Member])
    }

    let value: Value
    let source: SourceText
    let offset: Int
    /// About how many bytes the value takes with every alias written out.
    let weight: Int
    /// The levels of lists and mappings in it.
    let depth: Int
    /// Where each key of a long mapping stands, so that following a reference takes constant time.
    private let positions: [String: Int]?

    init(_ value: Value, in source: SourceText, at offset: Int) {
        var weight = 16
        var depth = 0
        var positions: [String: Int]?
        switch value {
        case .scalar(let scalar):
            weight += scalar.scalarText?.utf8.count ?? 0
        case .list(let elements):
            for element in elements {
                weight += element.weight
                depth = max(depth, element.depth + 1)
            }
        case .mapping(let members):
            for member in members {
                weight += member.key.utf8.count + member.value.weight
                depth = max(depth, member.value.depth + 1)
            }
            if members.count > 16 { positions = Dictionary(zip(members.lazy.map(\.key), 0...)) { $1 } }
        }
        self.value = value
        self.source = source
        self.offset = offset
        self.weight = weight
        self.depth = depth
        self.positions = positions
    }

    var scalar: JSON? { if case .scalar(let scalar) = value { scalar } else { nil } }
    var elements: [Node]? { if case .list(let elements) = value { elements } else { nil } }
    var members: [Member]? { if case .mapping(let members) = value { members } else { nil } }
    /// The text of a string, a number or a Boolean.
    var text: String? { scalar?.scalarText }
    /// A Boolean, also as YAML 1.1 or a quoting tool spells it.
    var flag: Bool? {
        switch text?.lowercased() {
        case "true", "yes": true
        case "false", "no": false
        default: nil
        }
    }

    subscript(key: String) -> Node? {
        guard let members else { return nil }
        guard let positions else { return members.first { $0.key == key }?.value }
        return positions[key].map { members[$0].value }
    }

    var json: JSON {
        switch value {
        case .scalar(let scalar): scalar
        case .list(let elements): .array(elements.map(\.json))
        case .mapping(let members): .object(members.map { JSON.Member($0.key, $0.value.json) })
        }
    }

    var place: String { source.place(at: offset) }

    func flaw(_ cause: String) -> Flaw { Flaw(node: self, cause: cause) }

    /// The members of what must be a mapping. An empty value has none.
    func mapping(_ name: String) throws -> [Member] {
        guard let members = scalar == .null ? [] : members else { throw flaw("\(name) must be a mapping") }
        return members
    }

    /// The elements of what must be a list. An empty value has none.
    func list(_ name: String) throws -> [Node] {
        guard let elements = scalar == .null ? [] : elements else { throw flaw("\(name) must be a list") }
        return elements
    }
}
