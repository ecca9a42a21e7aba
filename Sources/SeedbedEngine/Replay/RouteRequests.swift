#if HAS_ENGINE
/// The recorded requests of one method and URL, and what tells them apart.
struct RouteRequests {
    static let validators = ["If-None-Match", "If-Modified-Since"]

    private let route: [Exchange]
    private let fresh: FreshValues
    private let sourceName: String
    private let varying: VaryingHeaders
    private let prefersChecksums: Bool
    private let hasBodies: Bool
    /// The answers to requests with no range and no validator.
    private let plainBodies: Set<Data>
    /// Whether some request got a part, or a 304.
    private let hasPartialAnswer: Bool

    init(_ route: [Exchange], fresh: FreshValues, sourceName: String, prefersChecksums: Bool) {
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
        var choices = [varied]
        if varying.admitsNoLanguage, varied.contains(where: { $0.name.equalsIgnoringCase("Accept-Language") }) {
            choices.append(varied.map { $0.name.equalsIgnoringCase("Accept-Language") ? .init($0.name, .absent) : $0 })
        }
        return choices.flatMap { varied in
            selectorChoices(for: exchange).map { selectors in
                var copy = pattern
                let others = varied.filter { field in !selectors.contains { $0.name.equalsIgnoringCase(field.name) } }
                copy.conditions.set(HeaderCondition(fields: others + selectors))
                if exchange.socket != nil { copy.requireSocket() }
                return copy
            }
        }
    }

    /// A part or a 304 is only for the request that asked for it. A whole answer suits a plain request too.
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

/// The request headers that tell apart the requests of one route, by its answers' `Vary` (RFC 9110, section 12.5.5).
private struct VaryingHeaders {
    /// Bodies are kept decoded, and a range is matched whatever `Vary` says.
    private static let irrelevant = wordSet("* accept-encoding range host content-length")
    /// A browser, a proxy or a session sets these, differently from one machine to the next.
    private static let automatic = wordSet(
        """
        user-agent origin referer cookie authorization content-type x-requested-with x-forwarded-for x-forwarded-proto
        access-control-request-method access-control-request-headers
        """)

    private var names: [String] = []
    /// Cookies that all the requests have, which tell nothing apart.
    private var commonCookies: Set<String> = []
    /// Whether the one recorded `Accept-Language` may be the system's, which a session from `Config` never shows.
    private(set) var admitsNoLanguage = false

    init(_ route: [Exchange]) {
        let listed = route.flatMap(\.reply.headers).filter { $0.isNamed("Vary") }.flatMap { $0.value.pieces(",") }
        guard !listed.isEmpty else { return }
        let answersDiffer = route.contains { !Self.areAlike($0.reply, route[0].reply) }
        let spellings = Dictionary(
            listed.map(\.trimmed).filter(\.isToken).map { ($0.lowercased(), $0) }, uniquingKeysWith: min)
        for (name, spelling) in spellings.sorted(by: <) where !Self.irrelevant.contains(name) {
            let values = Set(route.map { $0.request.header(name) })
            guard !Self.isAutomatic(name, values: values) || values.count > 1 && answersDiffer else { continue }
            names.append(spelling)
            if name == "accept-language" { admitsNoLanguage = values.count == 1 && route[0].isFromArchive }
            if name == "cookie" {
                let jars = values.map { Set(Self.cookies(in: $0)) }
                commonCookies = jars.dropFirst().reduce(jars[0]) { $0.intersection($1) }
            }
        }
    }

    func conditions(for request: StubRequest, by maker: PatternMaker) -> [RequestPattern.Field] {
        names.flatMap { name -> [RequestPattern.Field] in
            guard !maker.fresh.isIgnored(name, at: "header") else { return [] }
            guard let value = request.header(name) else { return [RequestPattern.Field(name, .absent)] }
            guard (try? Header(name, value).validate()) != nil else { return [] }
            guard name.equalsIgnoringCase("Cookie") else {
                return [RequestPattern.Field(name, maker.condition(value, named: name, at: "header"))]
            }
            return Self.cookies(in: value).filter { !commonCookies.contains($0) }.sorted().map {
                RequestPattern.Field(name, maker.condition($0, named: "", at: "cookie"))
            }
        }
    }

    private static func areAlike(_ one: Reply, _ other: Reply) -> Bool {
        one.status == other.status && one.body == other.body
            && ["Location", "Access-Control-Allow-Origin"].allSatisfy {
                one.headers.value($0) == other.headers.value($0)
            }
    }

    private static func isAutomatic(_ name: String, values: Set<String?>) -> Bool {
        switch name {
        case "accept": values.allSatisfy { $0?.hasBytes("*/*") ?? true }
        case "accept-language": values == [nil]
        default: automatic.contains(name) || name.hasPrefix("sec-")
        }
    }

    private static func cookies(in header: String?) -> [String] { header?.pieces(";").map(\.trimmed) ?? [] }
}
#endif
