import SeedbedEngine

extension YAMLReader {
    /// The anchor and the tag that stand before a value.
    struct Properties {
        var anchor: String?
        var tag: String?

        var isEmpty: Bool { anchor == nil && tag == nil }
    }

    static let standardTagPrefix = "tag:yaml.org,2002:"

    /// Reads an anchor or a tag, and tells whether there was one.
    mutating func readProperty(into properties: inout Properties) throws -> Bool {
        let isAnchor = cursor.current == "&"
        guard isAnchor || cursor.current == "!" else { return false }
        guard (isAnchor ? properties.anchor : properties.tag) == nil else {
            throw error("a value can have only one \(isAnchor ? "anchor" : "tag")")
        }
        if isAnchor { properties.anchor = try name() } else { properties.tag = try tag() }
        guard cursor.current != "[", cursor.current != "{" else { throw error("expected a space") }
        // An alias within the value must not find an earlier anchor of the same name.
        if let anchor = properties.anchor { anchors[anchor] = nil }
        return true
    }

    mutating func anchored(_ node: Node, _ properties: Properties) -> Node {
        if let anchor = properties.anchor { anchors[anchor] = node }
        return node
    }

    mutating func alias() throws -> Node {
        let start = cursor.offset
        let name = try name()
        guard let node = anchors[name] else {
            throw error(
                "no value above has the anchor \(quoted(name)); put text that starts with * in quotes, "
                    + "and write a cycle with $ref", at: start)
        }
        aliasBytes += node.weight
        guard aliasBytes <= SpecLimits.aliasBytes else {
            throw builder.source.error(
                "aliases multiply past the limit of \(SpecLimits.aliasBytes >> 20) MiB; use $ref", at: start,
                code: .tooLarge)
        }
        return node
    }

    func member(_ key: Node, _ value: Node) throws -> Node.Member {
        guard let scalar = key.scalar else {
            throw error("a list or a mapping cannot be a key; if it is text, put it in quotes", at: key.offset)
        }
        return Node.Member(key: scalar.scalarText ?? "null", offset: key.offset, value: value)
    }

    /// Replaces each bare `<<` by the members that it names, less those that the mapping has itself.
    func merging(_ members: [Node.Member]) throws -> [Node.Member] {
        func isMerge(_ member: Node.Member) -> Bool {
            member.key == "<<" && Unicode.Scalar(cursor.bytes[member.offset]) == "<"
        }
        guard members.contains(where: isMerge) else { return members }
        var keys = Set(members.map(\.key))
        return try members.flatMap { member in
            guard isMerge(member) else { return [member] }
            let sources = (member.value.elements ?? [member.value]).map(\.members)
            guard !sources.contains(where: { $0 == nil }) else {
                throw error("<< takes a mapping, or a list of mappings", at: member.offset)
            }
            return sources.flatMap { $0 ?? [] }.filter { keys.insert($0.key).inserted }
        }
    }

    private mutating func name() throws -> String {
        cursor.offset += 1
        let start = cursor.offset
        cursor.skip { !$0.isSeparator && !$0.isFlowIndicator }
        guard cursor.offset > start else { throw error("expected an anchor's name; if this is text, put it in quotes") }
        return cursor.text(from: start)
    }

    /// The tag, with its handle replaced by that handle's prefix.
    private mutating func tag() throws -> String {
        let start = cursor.offset
        let tag: String
        if cursor.peek(1) == "<" {
            cursor.skip { !$0.isSeparator && $0 != ">" }
            guard cursor.current == ">" else { throw error("expected \">\" at the end of the tag") }
            tag = cursor.text(from: start + 2)
            cursor.offset += 1
        } else {
            cursor.skip { !$0.isSeparator && !$0.isFlowIndicator }
            let (first, second) = cursor.text(from: start + 1).cut(at: "!")
            let handle = second == nil ? "!" : "!\(first)!"
            guard let prefix = tagPrefixes[handle] else {
                throw error("no %TAG directive declares \(quoted(handle))", at: start)
            }
            tag = prefix + (second ?? first)
        }
        if tag != "!" && !tag.hasPrefix(Self.standardTagPrefix) {
            builder.warnings.add("the tag \(quoted(tag)) is ignored", in: builder.source, at: start)
        }
        return tag
    }
}
