import SeedbedEngine

extension YAMLReader {
    /// Reads an alias, a scalar that is plain or quoted, or a collection in brackets.
    mutating func content(_ properties: Properties, parent: Int, inFlow: Bool) throws -> Node {
        let start = cursor.offset
        switch cursor.current {
        case "*":
            guard properties.isEmpty else { throw error("an alias cannot have an anchor or a tag") }
            return try alias()
        case "\"", "'":
            return try scalar(quotedText(parent: parent), isPlain: false, properties, at: start)
        case "[", "{":
            return anchored(try flowCollection(parent: parent), properties)
        case let first:
            guard cursor.isAtPlainText(inFlow: inFlow) else {
                throw error("a value cannot start with \(quoted(String(first))); if it is text, put it in quotes")
            }
            return try plainScalar(plainText(parent: parent, inFlow: inFlow), properties, at: start)
        }
    }

    private mutating func flowCollection(parent: Int) throws -> Node {
        let start = cursor.offset
        let isList = cursor.current == "["
        let closing: Unicode.Scalar = isList ? "]" : "}"
        var elements: [Node] = []
        var members: [Node.Member] = []
        try builder.open(at: start)
        cursor.offset += 1
        try skipFlowSpace(parent: parent, opening: start)
        while cursor.current != closing {
            let (key, value) = try flowEntry(parent: parent, opening: start, isInList: isList)
            if !isList {
                members.append(try member(key, value ?? plainScalar("", Properties(), at: key.offset)))
            } else if let value {
                elements.append(try builder.node(.mapping([member(key, value)]), at: key.offset))
            } else {
                elements.append(key)
            }
            if cursor.current == closing { break }
            guard cursor.current == "," else { throw error("expected \",\" or \"\(closing)\"") }
            cursor.offset += 1
            try skipFlowSpace(parent: parent, opening: start)
        }
        cursor.offset += 1
        return try isList ? builder.close(elements, at: start) : builder.close(merging(members), at: start)
    }

    /// Reads a lone value, or a key and its value.
    private mutating func flowEntry(parent: Int, opening: Int, isInList: Bool) throws -> (Node, Node?) {
        guard cursor.current != "," else { throw error("expected a value before this comma") }
        let isExplicit = cursor.isAt("?", inFlow: true)
        if isExplicit { cursor.offset += 1 }
        let line = cursor.lineStart
        let key = try flowNode(parent: parent, opening: opening)
        // As in JSON, no space need follow the colon after a quoted key.
        let isQuoted = cursor.peek(-1) == "\"" || cursor.peek(-1) == "'"
        try skipFlowSpace(parent: parent, opening: opening)
        guard cursor.isAt(":", inFlow: true) || isQuoted && cursor.current == ":" else {
            return (key, isExplicit ? try plainScalar("", Properties(), at: key.offset) : nil)
        }
        guard !isInList || isExplicit || cursor.lineStart == line else {
            throw error("within [ ], a key and its colon must be on one line")
        }
        cursor.offset += 1
        let value = try flowNode(parent: parent, opening: opening)
        try skipFlowSpace(parent: parent, opening: opening)
        return (key, value)
    }

    private mutating func flowNode(parent: Int, opening: Int) throws -> Node {
        var properties = Properties()
        repeat {
            try skipFlowSpace(parent: parent, opening: opening)
        } while try readProperty(into: &properties)
        if cursor.current == "," || cursor.current == "]" || cursor.current == "}" || cursor.isAt(":", inFlow: true) {
            return try plainScalar("", properties, at: cursor.offset)
        }
        return try content(properties, parent: parent, inFlow: true)
    }

    private mutating func skipFlowSpace(parent: Int, opening: Int) throws {
        cursor.skipToToken()
        guard !cursor.isPastDocument else { throw error("this bracket is never closed", at: opening) }
        // YAML wants a closing bracket indented too, but JSON that is pasted into a spec seldom has it so.
        guard cursor.isFirstOnLine, cursor.indent <= parent, cursor.current != "]", cursor.current != "}" else {
            return
        }
        throw error(
            "the bracket on line \(builder.source.line(at: opening)) is still open; close it, or indent this line")
    }
}
