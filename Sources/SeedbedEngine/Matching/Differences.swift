#if HAS_ENGINE
/// One way in which a request differs from a pattern. Most are only counted, so the text is made on demand.
struct Difference {
    /// The line of a message, given what to call the pattern, as in "the stub".
    let line: (_ owner: String) -> String
    /// The name of the query item, header or field, if the difference may be only that its value is new on each run.
    var field: String?
}

extension Difference {
    init(
        _ place: @escaping @autoclosure () -> String, has actual: @escaping @autoclosure () -> String?,
        wants wanted: @escaping @autoclosure () -> String, field: String? = nil
    ) {
        self.init { owner in "\(place()): the request has \(actual() ?? "none"), \(owner) wants \(wanted())" }
        self.field = field
    }
}

extension Matcher {
    private static let shownDifferences = 12
    /// The most bytes by which a path can differ and still pass for a typo, such as a slash or a plural.
    private static let longestTypo = 2

    /// How far a request is from matching; 0 if it matches.
    ///
    /// The number of differences decides, except that another path altogether is further than any number of them.
    ///
    /// - Parameter others: Differences that the caller knows of, such as states that are not set.
    package func distance(to request: ParsedRequest, others: Int = 0) -> Int {
        let count = differences(from: request).count + others
        guard count > 0 else { return 0 }
        let gap = url.matchesPath(of: request) ? 0 : min(1 + pathGap(to: request.url.path), 1 << 10)
        // Among equal counts, a wrong path weighs most, then a wrong origin, then a wrong method.
        let routeWeight = 4 * gap + (matchesOrigin(of: request) ? 0 : 2) + (matchesMethod(of: request) ? 0 : 1)
        let isAnotherPath = gap > 1 + Self.longestTypo
        // The three are digits of one number, most significant first. Each is capped to stay below the base.
        let base = 1 << 13
        return ((isAnotherPath ? 1 : 0) * base + min(count, 1 << 12)) * base + routeWeight
    }

    /// One line for each way in which the request differs. `owner` is what to call the pattern, as in "the stub".
    package func differences(from request: ParsedRequest, owner: String) -> [String] {
        let all = differences(from: request)
        let lines = all.prefix(Self.shownDifferences).map { $0.line(owner) }
        return all.count > lines.count ? lines + ["and \(all.count - lines.count) more"] : lines
    }

    func differences(from request: ParsedRequest) -> [Difference] {
        // Of a GraphQL batch, the nearest operation counts.
        if pattern.conditions.isPerOperation, !request.batch.isEmpty {
            return request.batch.map(differences).min { $0.count < $1.count } ?? []
        }
        var found: [Difference] = []
        if !matchesMethod(of: request) {
            found.append(Difference("method", has: shortened(request.request.method), wants: pattern.method ?? ""))
        }
        if !matchesOrigin(of: request) {
            found.append(Difference("origin", has: shortened(request.url.origin), wants: url.normal.origin))
        }
        if !url.matchesPath(of: request) {
            found.append(Difference { "path: " + pathDifference(request.url.path, owner: $0) })
        }
        found += queryDifferences(request.url.query)
        for (_, condition) in pattern.conditions.all { found += condition.differences(from: request) }
        guard found.isEmpty else { return found }
        return pattern.conditions.predicates.lazy.compactMap { $0.objection(to: request, for: self) }.first
            .map { [$0] } ?? []
    }

    private func queryDifferences(_ query: [NormalURL.Item]) -> [Difference] {
        func decoded(_ text: String) -> String { String(lossy: percentDecoded(text)) }
        func place(_ name: String) -> String { "query " + masked(decoded(name), named: "") }
        let comparison = url.compare(query: query, admitting: admittedItems)
        let missing = comparison.missing.map { item in
            let actual = (comparison.extra + query).first { $0.name == item.name }
            let wanted: ValueCondition = item.value.isAnything ? .any : .equal(decoded(item.value.text))
            return Difference(
                place(item.name), has: actual.map { masked(decoded($0.value), named: decoded(item.name)) },
                wants: wanted.wanted(named: decoded(item.name)), field: actual.map { decoded($0.name) })
        }
        let extra = comparison.extra.filter { item in
            !takesAnyQuery && !comparison.missing.contains { $0.name == item.name }
        }
        return missing
            + extra.enumerated().map { index, item in
                Difference { owner in
                    let isStub = pattern.collectionItems == nil
                    let way =
                        isStub
                        ? "write \(masked(url: pattern.withAnyQuery.url))" : "allow extraQuery; or name it in filters"
                    let fix = index > 0 ? "" : "; to take any query, " + way
                    return "\(place(item.name)): the request has it, \(owner) does not" + fix
                }
            }
    }

    /// How many bytes lie between what the two paths start and end with alike, ignoring case.
    private func pathGap(to path: String) -> Int {
        let wanted = Array(url.normal.path.lowercased().utf8)
        let actual = Array(path.lowercased().utf8)
        if !url.isExact, url.matches(path: path + "/") || url.matches(path: String(path.dropLast())) { return 1 }
        let start = zip(wanted, actual).prefix(while: ==).count
        let end = zip(wanted[start...].reversed(), actual[start...].reversed()).prefix(while: ==).count
        return max(wanted.count, actual.count) - start - end
    }

    private func pathDifference(_ actual: String, owner: String) -> String {
        if actual.hasSuffix("/") && actual != "/" && url.matches(path: String(actual.dropLast())) {
            return "the request ends in \"/\", \(owner) does not"
        }
        if url.matches(path: actual + "/") { return "\(owner) ends in \"/\", the request does not" }
        let hint = actual.equalsIgnoringCase(url.normal.path) ? "; case matters in a path" : ""
        let (has, wants) = (quoted(masked(url: actual)), quoted(masked(url: url.normal.path)))
        return "the request has \(has), \(owner) wants \(wants)\(hint)"
    }
}
#endif
