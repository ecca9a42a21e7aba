#if HAS_ENGINE
/// The value that a placeholder stands for, such as `query.page` or `now`.
enum TemplateField: Hashable {
    case path(String)
    case query(String)
    case header(String)
    case form(String)
    /// The keys and indices that lead to a value of the body.
    case json([String])
    /// The whole URL, or its `path`, its `target` or the segment with a number.
    case url(String?)
    /// The URL's `path` or the segment with a number, without its percent escapes.
    case decodedURL(String)
    /// Two opening braces, which would otherwise start a placeholder.
    case braces
    case origin
    case method
    case body
    case uuid
    case now(TemplateDate)

    private static let sources = ["path", "query", "header", "form", "json"]
    private static let words: [String: TemplateField] = [
        "uuid": .uuid, "json": .json([]), "url": .url(nil), "origin": .origin, "method": .method, "body": .body,
        "braces": .braces,
    ]

    init(_ text: String) throws {
        let (source, rest) = text.cut(at: ".")
        switch (source, rest) {
        case (_, nil) where Self.words[source] != nil: self = Self.words[source] ?? .uuid
        case ("url", let part?) where part == "path" || part == "target" || UInt8(part) != nil: self = .url(part)
        case ("url", let part?)
        where part == "path.decoded" || part.hasSuffix(".decoded") && UInt8(part.dropLast(8)) != nil:
            self = .decodedURL(part.cut(at: ".").before)
        case ("path", let name?) where !name.isEmpty: self = .path(name)
        case ("query", let name?) where !name.isEmpty: self = .query(name)
        case ("header", let name?) where name.isToken: self = .header(name)
        case ("form", let name?) where !name.isEmpty: self = .form(name)
        case ("json", let path?) where !path.pieces(".").contains(""): self = .json(path.pieces("."))
        default:
            let guess = nearest(to: source, among: Self.sources + Self.words.keys.sorted() + ["now"])
            let name = guess == source || rest?.isEmpty != false ? "NAME" : shortened(rest ?? "")
            let fix = Self.sources.contains(guess) ? "\(guess).\(name)" : guess
            throw SeedbedError.invalid(
                "{{\(shortened(text))}} is no placeholder; did you mean {{\(fix)}}? There are path.NAME, query.NAME, "
                    + "header.NAME, form.NAME, json.KEY.KEY, origin, url, method, body, uuid and now")
        }
    }

    /// Whether a JSON string that is just this placeholder gives way to the value, with its type.
    var keepsType: Bool {
        switch self {
        case .json, .now: true
        default: false
        }
    }
}
#endif
