#if HAS_ENGINE
import Foundation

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
    package private(set) var hasWildHost = false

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
            } else if item.name.utf8.contains(0x2A) {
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
        guard let segments else { return normal.target }
        let path = segments.map { "/" + ($0.text == "**" ? "**" : $0.shape) }.joined()
        return path + normal.target.dropFirst(normal.path.count)
    }

    var literalSegmentCount: Int { segments?.count(where: \.isLiteral) ?? normal.path.utf8.count { $0 == 0x2F } }

    private mutating func checkOrigin() throws {
        if normal.hasPlainOrigin { return }
        let schemeLength = normal.origin.hasPrefix("https://") ? 8 : normal.origin.hasPrefix("http://") ? 7 : 0
        guard schemeLength > 0 else {
            throw SeedbedError.invalid("\(quoted(normal.origin)) cannot be stubbed; only http and https can")
        }
        let (host, port) = NormalURL.split(authority: String(lossy: normal.origin.utf8.dropFirst(schemeLength)))
        hasWildHost = host.hasPrefix("*.")
        let name = host.utf8.dropFirst(hasWildHost ? 2 : 0)
        let marks = host.hasPrefix("[") ? "[]:.%" : "-._~%"
        guard !name.isEmpty, name.allSatisfy({ $0.isAlphanumeric || marks.utf8.contains($0) }) else {
            throw SeedbedError.invalid(
                "\(quoted(host)) is not a host; write a name, *.example.com for subdomains, or only a path for any host"
            )
        }
        guard port.isEmpty || UInt16(port) != nil else {
            throw SeedbedError.invalid("the port is not a number up to 65535")
        }
    }

    // MARK: Matching

    package func matches(origin: String) -> Bool {
        guard hasWildHost, case (let scheme, let suffix?) = normal.origin.cut(at: "*") else {
            return normal.origin.isEmpty || normal.origin == origin
        }
        return origin.hasPrefix(scheme) && origin.hasSuffix(suffix) && origin.count > scheme.count + suffix.count
    }

    func matchesPath(of request: ParsedRequest) -> Bool {
        segments == nil ? normal.path == request.url.path : alignment(with: request.segments) != nil
    }

    func parameters(in request: ParsedRequest) -> [String: String] {
        guard let segments, let alignment = alignment(with: request.segments) else { return [:] }
        var parameters: [String: String] = [:]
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

    /// The pattern's items that `query` lacks, and the items of `query` that the pattern does not admit.
    func compare(query: [NormalURL.Item], admitting admitted: Set<String>) -> (missing: [Item], extra: [NormalURL.Item])
    {
        var missing: [Item] = []
        var extra: [NormalURL.Item] = []
        var rest = query[...]
        for item in items {
            let named = rest.drop { $0.name < item.name }.prefix { $0.name == item.name }
            guard let found = named.firstIndex(where: { item.value.matches($0.value) }) else {
                missing.append(item)
                continue
            }
            extra += rest[..<found]
            rest = rest[(found + 1)...]
        }
        return (missing, isOpen ? [] : (extra + rest).filter { !admitted.contains($0.name) })
    }
}
#endif
