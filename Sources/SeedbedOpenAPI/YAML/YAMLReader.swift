import SeedbedEngine

/// Reads one YAML 1.2 document whose values JSON can hold, by the core schema and with the merge key `<<`.
///
/// Throughout, `parent` is the column of the enclosing block list or mapping, and -1 at the top.
struct YAMLReader {
    var cursor: YAMLCursor
    var builder: NodeBuilder
    var anchors: [String: Node] = [:]
    var aliasBytes = 0
    var tagPrefixes = ["!": "!", "!!": YAMLReader.standardTagPrefix]

    init(_ builder: NodeBuilder) {
        self.builder = builder
        cursor = YAMLCursor(builder.source.bytes)
    }

    func error(_ cause: String, at offset: Int? = nil) -> SeedbedError {
        let offset = offset ?? cursor.offset
        // Pasted text has them, and they look like the spaces that YAML wants.
        let start = cursor.bytes[..<min(offset, cursor.lineStart)].lastIndex(of: ASCII.lineFeed) ?? 0
        let before = cursor.bytes[..<start].lastIndex(of: ASCII.lineFeed) ?? 0
        let lines = cursor.bytes[before..<start] + cursor.bytes[start...].dropFirst().prefix { $0 != ASCII.lineFeed }
        let hasNoBreakSpace = String(lossy: lines).unicodeScalars.contains("\u{A0}")
        let hint = hasNoBreakSpace ? ". This line or the one above has a no-break space; use a plain one" : ""
        return builder.source.error(cause + hint, at: offset)
    }

    mutating func document() throws -> Node {
        try checkCharacters()
        let hasDirectives = try directives()
        let hasMarker = cursor.isAt(marker: "-")
        guard hasMarker || !hasDirectives else { throw error("expected --- after the directives") }
        if hasMarker { cursor.offset += 3 }
        let root = try blockNode(parent: -1, mayOpen: !hasMarker, isInMapping: false)
        cursor.skipToToken()
        guard cursor.isPastDocument else { throw misplacedLine() }
        while cursor.isAt(marker: ".") {
            cursor.offset += 3
            try endLine()
            cursor.skipToToken()
        }
        guard cursor.isAtEnd else { throw error("a second document starts here; a file can hold only one") }
        return root
    }

    private func checkCharacters() throws {
        let bytes = cursor.bytes
        if let index = bytes.firstIndex(where: { Unicode.Scalar($0) < " " && !$0.isSpace }) {
            throw error("a control character; remove it, or escape it within double quotes", at: index)
        }
        let repaired = String(lossy: bytes).utf8
        guard !repaired.elementsEqual(bytes) else { return }
        throw error(
            "this is not UTF-8; save the file as UTF-8",
            at: zip(repaired, bytes).prefix { $0 == $1 }.count { _ in true })
    }

    /// Returns whether there were any.
    private mutating func directives() throws -> Bool {
        var names: Set<String> = []
        cursor.skipToToken()
        while cursor.current == "%" && cursor.column == 0 {
            let start = cursor.offset
            cursor.skipToLineEnd()
            let words = cursor.text(from: start).split(whereSeparator: \.isWhitespace).prefix { !$0.hasPrefix("#") }
                .map(String.init)
            if words[0] == "%YAML" {
                guard !names.contains("%YAML"), words.count == 2, words[1].hasPrefix("1."), Double(words[1]) != nil
                else { throw error("expected one directive %YAML 1.2", at: start) }
            } else if words[0] == "%TAG" {
                guard words.count == 3 else { throw error("expected %TAG, a handle and a prefix", at: start) }
                tagPrefixes[words[1]] = words[2]
            }
            names.insert(words[0])
            cursor.skipToToken()
        }
        return !names.isEmpty
    }

    // MARK: Block style

    /// Reads what follows an indicator.
    ///
    /// - Parameters:
    ///   - mayOpen: Whether a block list or mapping may start on this same line, as it may after a dash.
    ///   - isInMapping: Whether a list may stand at the parent's own column.
    private mutating func blockNode(parent: Int, mayOpen: Bool, isInMapping: Bool) throws -> Node {
        let start = cursor.offset
        var properties = Properties()
        while true {
            cursor.skipToToken()
            let isList = cursor.isAt("-")
            let isOutside = cursor.isFirstOnLine && cursor.indent <= (isInMapping && isList ? parent - 1 : parent)
            if cursor.isPastDocument || isOutside { return try plainScalar("", properties, at: start) }
            if isList || cursor.isAt("?") || cursor.isAtKey {
                guard cursor.isFirstOnLine || mayOpen && properties.isEmpty else {
                    throw error(
                        "a \(isList ? "list" : "mapping") cannot start here; begin a new line, or put the text in quotes"
                    )
                }
                return anchored(try isList ? blockList() : blockMapping(), properties)
            }
            guard try readProperty(into: &properties) else { break }
        }
        if cursor.current == "|" || cursor.current == ">" {
            let start = cursor.offset
            return try scalar(blockText(parent: parent), isPlain: false, properties, at: start)
        }
        let node = try content(properties, parent: parent, inFlow: false)
        try endLine()
        return node
    }

    private mutating func blockList() throws -> Node {
        let start = cursor.offset
        let column = cursor.column
        var elements: [Node] = []
        try builder.open(at: start)
        repeat {
            try refuseTab()
            cursor.offset += 1
            elements.append(try blockNode(parent: column, mayOpen: true, isInMapping: false))
        } while try continues(at: column) && cursor.isAt("-")
        return try builder.close(elements, at: start)
    }

    private mutating func blockMapping() throws -> Node {
        let start = cursor.offset
        let column = cursor.column
        var members: [Node.Member] = []
        try builder.open(at: start)
        repeat {
            try refuseTab()
            members.append(try cursor.isAt("?") ? explicitMember(column: column) : implicitMember(column: column))
        } while try continues(at: column)
        return try builder.close(merging(members), at: start)
    }

    private mutating func implicitMember(column: Int) throws -> Node.Member {
        guard cursor.isAtKey else { throw error("expected a key, a colon and a space; check this line's indentation") }
        var properties = Properties()
        while try readProperty(into: &properties) { cursor.skipBlanks() }
        let key =
            try cursor.isAt(":")
            ? plainScalar("", properties, at: cursor.offset) : content(properties, parent: column, inFlow: false)
        cursor.skipBlanks()
        guard cursor.isAt(":") else { throw error("expected a colon after the key") }
        cursor.offset += 1
        return try member(key, blockNode(parent: column, mayOpen: false, isInMapping: true))
    }

    private mutating func explicitMember(column: Int) throws -> Node.Member {
        cursor.offset += 1
        let key = try blockNode(parent: column, mayOpen: true, isInMapping: true)
        guard try continues(at: column), cursor.isAt(":") else {
            return try member(key, plainScalar("", Properties(), at: key.offset))
        }
        try refuseTab()
        cursor.offset += 1
        return try member(key, blockNode(parent: column, mayOpen: true, isInMapping: true))
    }

    /// Moves to the next line with content, and tells whether it belongs to the collection at `column`.
    private mutating func continues(at column: Int) throws -> Bool {
        cursor.skipToToken()
        if cursor.isPastDocument { return false }
        try refuseTab()
        guard cursor.indent <= column else { throw misplacedLine() }
        return cursor.indent == column
    }

    private func misplacedLine() -> SeedbedError {
        error("this line belongs to no list or mapping above it; check its indentation")
    }

    private func refuseTab() throws {
        if cursor.followsTab { throw error("a tab indents this; YAML takes only spaces there") }
    }

    /// Checks that only a comment follows on this line.
    mutating func endLine() throws {
        cursor.skipBlanks()
        if cursor.isAtComment { cursor.skipToLineEnd() }
        guard cursor.current != "\n", !cursor.isAtEnd else { return }
        throw error(
            cursor.current == ":"
                ? "a colon cannot stand here; check this line's indentation, or put the text in quotes"
                : "expected the end of the line; if this is part of the text, put all of it in quotes")
    }
}
