#if HAS_ENGINE
/// A stub's URL, parsed. It may be exact or hold wildcards.
package struct URLPattern: Sendable {
    package struct Item: Sendable {
        package let name: String
        package let value: Glob
    }

    package let normal: NormalURL
    /// The path's segments, or `nil` if the path has no wildcard.
    package private(set) var segments: [Glob]?
    package private(set) var items: [Item] = []
    /// Whether the query ends in `*`, which admits further items.
    package private(set) var isOpen = false
    /// Whether the path and query have no wildcard.
    package private(set) var isExact = true
    /// Set if the host has a wildcard.
    private(set) var host: HostPattern?

    package var hasWildHost: Bool { host != nil }

    /// Higher for a pattern that covers fewer hosts.
    var originSpecificity: Int {
        guard let host else { return normal.origin.isEmpty ? 0 : 3 }
        return host.widest == normal.origin ? 1 : 2
    }

    package init(_ text: String) throws {
        guard text.utf8.count <= Limits.headerBytes else {
            throw Limits.exceeded("the URL", size: text.utf8.count, limit: Limits.headerBytes)
        }
        guard let normal = NormalURL(text, wildcards: true) else {
            throw SeedbedError.invalid(
                "\(quoted(masked(url: text))) is not a URL; start it with https:// or http://, or with / for any host")
        }
        self.normal = normal
        if !normal.origin.isEmpty { try checkOrigin() }
        if normal.path.hasWildcardCharacter {
            segments = try normal.segments.map(Glob.init)
            isExact = false
        }
        for item in normal.query {
            if item.name == "*" && item.value.isEmpty {
                isOpen = true
            } else if item.name.utf8.contains(ASCII.asterisk) {
                throw SeedbedError.invalid("a query item's name cannot hold *; write &* for any further items, or %2A")
            } else {
                items.append(Item(name: item.name, value: try Glob(item.value)))
            }
        }
        isExact = isExact && !isOpen && items.allSatisfy(\.value.isLiteral)
    }

    /// A URL spelled so that it is its own exact pattern.
    package static func literal(_ url: String) -> String {
        guard url.hasWildcardCharacter else { return url }
        var output: [UInt8] = []
        for byte in url.utf8 {
            if byte.isWildcardCharacter { output.appendEscaped(byte) } else { output.append(byte) }
        }
        return String(lossy: output)
    }

    /// The path and query, spelled so that equal patterns are equal text.
    package var shape: String {
        guard !isExact else { return normal.target }
        let path = segments?.map { "/" + ($0.text == "**" ? "**" : $0.shape) }.joined() ?? normal.path
        let query = (isOpen ? ["*"] : []) + items.map { $0.name + "=" + $0.value.shape }
        return query.isEmpty ? path : path + "?" + query.joined(separator: "&")
    }

    var parameterNames: [String] { ((segments ?? []) + items.map(\.value)).flatMap(\.names) }

    var literalSegmentCount: Int { segments?.count(where: \.isLiteral) ?? normal.path.utf8.count { $0 == ASCII.slash } }

    private mutating func checkOrigin() throws {
        if normal.hasPlainOrigin { return }
        let (scheme, rest) = normal.origin.cut(at: ":")
        guard ["http", "https", "ws", "wss"].contains(scheme) else {
            throw SeedbedError.invalid("\(quoted(normal.origin)) cannot be stubbed; only http, https, ws and wss can")
        }
        let (name, port) = NormalURL.split(authority: String((rest ?? "").dropFirst(2)))
        host = HostPattern(origin: normal.origin)
        let marks = name.hasPrefix("[") ? "[]:.%" : hasWildHost ? "-._~%*" : "-._~%"
        let starred = HostPattern.starred(name)
        guard !name.isEmpty, starred.utf8.allSatisfy({ $0.isAlphanumeric || marks.utf8.contains($0) }),
            !starred.contains("**")
        else {
            throw SeedbedError.invalid(
                "\(quoted(name)) is not a host; write a name, *.example.com for subdomains, api*.example.com for part "
                    + "of a name, or only a path for any host")
        }
        guard port.isEmpty || UInt16(port) != nil else {
            throw SeedbedError.invalid("the port is not a number up to 65535")
        }
    }

    // MARK: Matching

    package func matches(origin: String) -> Bool {
        host?.matches(origin) ?? (normal.origin.isEmpty || normal.origin == origin)
    }

    func matchesPath(of request: ParsedRequest) -> Bool {
        segments == nil ? normal.path == request.url.path : alignment(with: request.segments) != nil
    }

    /// Whether a normalized path matches.
    func matches(path: String) -> Bool {
        segments == nil ? normal.path == path : alignment(with: Array(path.pieces("/").dropFirst())) != nil
    }

    /// What each `{name}` of the path and the query stands for.
    func parameters(in request: ParsedRequest) -> [String: String] {
        var parameters: [String: String] = [:]
        if !items.isEmpty {
            for (glob, value) in compare(query: request.url.query, admitting: []).wildcards {
                glob.capture(value, into: &parameters)
            }
        }
        guard let segments, let alignment = alignment(with: request.segments) else { return parameters }
        for (glob, index) in zip(segments, alignment) where index >= 0 {
            glob.capture(request.segments[index], into: &parameters)
        }
        return parameters
    }

    /// The request's segment for each of the pattern's, with -1 for `**`.
    ///
    /// Only the latest `**` is ever retried, which bounds the work by the product of the two lengths.
    private func alignment(with actual: [String]) -> [Int]? {
        guard let segments else { return nil }
        var alignment = [Int](repeating: -1, count: segments.count)
        var (wanted, index) = (0, 0)
        var retry: (wanted: Int, index: Int)?
        while index < actual.count || wanted < segments.count {
            if wanted < segments.count && segments[wanted].text == "**" {
                wanted += 1
                retry = (wanted, index)
            } else if wanted < segments.count, index < actual.count,
                segments[wanted].isLiteral || !actual[index].isEmpty,
                segments[wanted].matches(actual[index])
            {
                alignment[wanted] = index
                (wanted, index) = (wanted + 1, index + 1)
            } else if let last = retry, last.index < actual.count {
                (wanted, index) = (last.wanted, last.index + 1)
                retry = (wanted, index)
            } else {
                return nil
            }
        }
        return alignment
    }

    struct QueryComparison {
        /// The pattern's items that the request lacks.
        var missing: [Item] = []
        /// The request's items that the pattern does not admit.
        var extra: [NormalURL.Item] = []
        /// Each value with a wildcard, and the request's value that it matched.
        var wildcards: [(glob: Glob, value: String)] = []
    }

    func compare(query: [NormalURL.Item], admitting admitted: Set<String>) -> QueryComparison {
        var result = QueryComparison()
        var rest = query[...]
        for item in items {
            let named = rest.drop { $0.name < item.name }.prefix { $0.name == item.name }
            guard let found = named.firstIndex(where: { item.value.matches($0.value) }) else {
                result.missing.append(item)
                continue
            }
            if !item.value.isLiteral { result.wildcards.append((item.value, rest[found].value)) }
            result.extra += rest[..<found]
            rest = rest[(found + 1)...]
        }
        result.extra = isOpen ? [] : (result.extra + rest).filter { !admitted.contains($0.name) }
        return result
    }
}
#endif
