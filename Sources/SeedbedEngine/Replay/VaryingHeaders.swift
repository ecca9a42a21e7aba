#if HAS_ENGINE
/// The request headers that tell apart the requests of one route, by its answers' `Vary` (RFC 9110, section 12.5.5).
struct VaryingHeaders {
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
