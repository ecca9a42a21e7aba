#if HAS_ENGINE
/// The recorded requests of one method and URL, and what tells them apart.
struct RouteRequests {
    static let validators = ["If-None-Match", "If-Modified-Since"]

    private let route: [Exchange]
    private let fresh: FreshValues
    private let sourceName: String
    private let varying: VaryingHeaders
    private let prefersChecksums: Bool
    private let needsCredentials: Bool
    private let hasBodies: Bool
    /// The answers to requests with no range and no validator.
    private let plainBodies: Set<Data>
    /// Whether some request got a part, or a 304.
    private let hasPartialAnswer: Bool

    init(_ route: [Exchange], fresh: FreshValues, sourceName: String, prefersChecksums: Bool, needsCredentials: Bool) {
        self.needsCredentials = needsCredentials
        self.prefersChecksums = prefersChecksums
        self.route = route
        self.fresh = fresh
        self.sourceName = sourceName
        varying = VaryingHeaders(route)
        hasBodies = route.contains { !$0.request.body.isEmpty }
        hasPartialAnswer = route.contains { Self.isPartialOrConditional($0.reply) }
        let plain = route.filter { Self.selectors(of: $0).isEmpty && !$0.isDamaged }
        plainBodies = plain.count == route.count ? [] : Set(plain.map(\.reply.body))
    }

    /// The patterns under which each of these requests answers. Most have one.
    ///
    /// - Parameter kind: If given, only those that ask for the same headers as this one.
    func patterns(reach: PatternMaker.Reach, for indices: [Int], like kind: RequestPattern? = nil)
        -> some Sequence<(index: Int, pattern: RequestPattern)>
    {
        let wanted = kind.map(Self.requiredHeaders)
        return indices.lazy.flatMap { index in
            patterns(reach: reach, for: route[index]).filter { wanted == nil || Self.requiredHeaders(of: $0) == wanted }
                .map { (index: index, pattern: $0) }
        }
    }

    /// Which cookies tell a request apart differs between a kind and its requests, so they do not count.
    private static func requiredHeaders(of pattern: RequestPattern) -> [String] {
        pattern.conditions.outline.headers.filter { $0.condition != .absent }.map(\.name).filter {
            !$0.equalsIgnoringCase("Cookie")
        }
    }

    private func patterns(reach: PatternMaker.Reach, for exchange: Exchange) -> [RequestPattern] {
        fresh.exchange = exchange
        let maker = PatternMaker(fresh: fresh, reach: reach, prefersChecksums: prefersChecksums)
        let request = exchange.request
        var pattern = RequestPattern(
            method: request.method, url: maker.url(request.url),
            source: .named("\(sourceName), entry \(exchange.number)"))
        pattern.conditions = maker.conditions(forBodyOf: ParsedRequest(request))
        // An archive may just have left the body out.
        let isEmptyBody = hasBodies || !exchange.isFromArchive && ["POST", "PUT", "PATCH"].contains(request.method)
        if request.body.isEmpty && isEmptyBody { pattern.conditions.set(TextCondition(text: "")) }

        let varied = varying.conditions(for: request, by: maker)
        let credentials = credentials(of: request)
        var choices = [varied]
        if varying.admitsNoLanguage, varied.contains(where: { $0.name.equalsIgnoringCase("Accept-Language") }) {
            choices.append(varied.map { $0.name.equalsIgnoringCase("Accept-Language") ? .init($0.name, .absent) : $0 })
        }
        return choices.flatMap { varied in
            selectorChoices(for: exchange).map { selectors in
                var copy = pattern
                let others = varied.filter { field in !selectors.contains { $0.name.equalsIgnoringCase(field.name) } }
                let needed = credentials.filter { field in !others.contains { $0.name.equalsIgnoringCase(field.name) } }
                copy.conditions.set(HeaderCondition(fields: others + needed + selectors))
                if exchange.socket != nil { copy.requireSocket() }
                return copy
            }
        }
    }

    /// A condition for each header that signs the request in: it must be there, whatever its value.
    ///
    /// Cookies do not count, as those from before the recording began are not there on replay.
    private func credentials(of request: StubRequest) -> [RequestPattern.Field] {
        guard needsCredentials else { return [] }
        let names = request.headers.filter { name, value in
            let isSecret = NamedField(name).sensitivity >= .credential && Placeholder.occurs(in: value)
            let isSessions = ["cookie", "proxy-authorization"].contains(name.lowercased())
            return name.equalsIgnoringCase("Authorization") || isSecret && !isSessions && name.isToken
        }
        return names.keys.sorted().filter { !fresh.isIgnored($0, at: "header") }.map { RequestPattern.Field($0, .any) }
    }

    /// The sets of `Range` and validator headers under which an answer is replayed. A 206 or a 304 needs those that were
    /// recorded. A whole answer also suits a request that has none.
    private func selectorChoices(for exchange: Exchange) -> [[RequestPattern.Field]] {
        let selectors = Self.selectors(of: exchange)
        guard !selectors.isEmpty, !Self.isPartialOrConditional(exchange.reply) else { return [selectors] }
        guard !plainBodies.isEmpty else { return route.count == 1 ? [[]] : [[], selectors] }
        return !hasPartialAnswer && plainBodies == [exchange.reply.body] ? [[]] : [selectors]
    }

    private static func isPartialOrConditional(_ reply: Reply) -> Bool {
        [206, 304, 412, 416].contains(reply.status)
    }

    /// The range and the validator. `If-None-Match` overrules a date (RFC 9110, section 13.1.3).
    private static func selectors(of exchange: Exchange) -> [RequestPattern.Field] {
        func field(_ name: String) -> RequestPattern.Field? {
            exchange.request.header(name).flatMap { value in
                (try? Header(name, value).validate()).map { RequestPattern.Field(name, value) }
            }
        }
        var validator = validators.lazy.compactMap(field).first
        // A browser's export may not show the validator that its cache added.
        if validator == nil && exchange.reply.status == 304 {
            validator = RequestPattern.Field(validators[0], exchange.reply.headers.value("ETag"))
        }
        return [field("Range"), validator].compactMap { $0 }
    }
}
#endif
