import SeedbedEngine

/// Makes the nodes of one file, within the limits, for either syntax.
struct NodeBuilder {
    let source: SourceText
    let warnings: Warnings
    private(set) var count = 0
    private(set) var depth = 0

    /// Reads a file as JSON or as YAML. Its extension decides, and otherwise its first character.
    static func read(_ source: SourceText, warnings: Warnings) throws -> Node {
        var builder = NodeBuilder(source: source, warnings: warnings)
        let ending = source.path.pieces(".").last?.lowercased()
        let startsAsJSON = source.bytes.first { !$0.isSpace }.map { $0.isOne(of: "{/") } ?? false
        guard startsAsJSON, ending != "yaml", ending != "yml" else {
            var reader = YAMLReader(builder)
            return try reader.document()
        }
        return try JSONReader.read(Data(source.bytes), name: printable(source.path), lenient: true) {
            try builder.node(from: $0)
        }
    }

    mutating func node(_ value: Node.Value, at offset: Int) throws -> Node {
        count += 1
        guard count <= SpecLimits.values else {
            throw source.error("more than the limit of \(SpecLimits.values) values", at: offset, code: .tooLarge)
        }
        let node = Node(value, in: source, at: offset)
        guard node.depth <= Limits.nesting else { throw tooDeep(at: offset) }
        return node
    }

    /// Starts a list or a mapping.
    mutating func open(at offset: Int) throws {
        depth += 1
        guard depth <= Limits.nesting else { throw tooDeep(at: offset) }
    }

    mutating func close(_ elements: [Node], at offset: Int) throws -> Node {
        depth -= 1
        return try node(.list(elements), at: offset)
    }

    mutating func close(_ members: [Node.Member], at offset: Int) throws -> Node {
        depth -= 1
        guard members.count > 1 else { return try node(.mapping(members), at: offset) }
        var positions = [String: Int](minimumCapacity: members.count)
        var distinct: [Node.Member] = []
        for member in members {
            if let position = positions[member.key] {
                warnings.add(
                    "the key \(quoted(member.key)) is given twice; the last counts", in: source, at: member.offset)
                distinct[position] = member
            } else {
                positions[member.key] = distinct.count
                distinct.append(member)
            }
        }
        return try node(.mapping(distinct), at: offset)
    }

    private func tooDeep(at offset: Int) -> SeedbedError {
        source.error("nested deeper than the limit of \(Limits.nesting) levels", at: offset, code: .tooLarge)
    }

    private mutating func node(from json: JSONReader) throws -> Node {
        let start = try json.start()
        switch Unicode.Scalar(try json.peek()) {
        case "{":
            var members: [Node.Member] = []
            try open(at: start)
            try json.object { members.append(Node.Member(key: $0, offset: $1, value: try node(from: json))) }
            return try close(members, at: start)
        case "[":
            var elements: [Node] = []
            try open(at: start)
            try json.array { elements.append(try node(from: json)) }
            return try close(elements, at: start)
        default:
            return try node(.scalar(json.tree()), at: start)
        }
    }
}
