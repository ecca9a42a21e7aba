#if HAS_ENGINE
import Foundation

/// The ways to describe a request, which ``Stub`` and ``RequestPattern`` share.
///
/// A URL is absolute, or starts with `/` for any host. It may hold `{name}`, `*` and `**`.
public protocol RequestBuilder: Sendable {
    /// Starts from `pattern`.
    init(_ pattern: RequestPattern)
    /// The requests described so far.
    var pattern: RequestPattern { get set }
}

extension RequestBuilder {
    /// Requests for a route, `[METHOD ]URL`. Without a method it matches any.
    public static func route(_ route: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        Self(RequestPattern(route: route, source: .code(CallSite(file, line))))
    }

    /// Requests for exactly `url`, in which no character is a wildcard.
    public static func route(_ method: String, _ url: URL, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make(method, URLPattern.literal(url.absoluteString), file, line)
    }

    /// `GET` requests for `url`.
    public static func get(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("GET", url, file, line)
    }

    /// `POST` requests for `url`.
    public static func post(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("POST", url, file, line)
    }

    /// `PUT` requests for `url`.
    public static func put(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("PUT", url, file, line)
    }

    /// `PATCH` requests for `url`.
    public static func patch(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("PATCH", url, file, line)
    }

    /// `DELETE` requests for `url`.
    public static func delete(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("DELETE", url, file, line)
    }

    /// Requires a header, with `value` if one is given. For `Cookie`, the request may carry further cookies.
    public func matching(header name: String, _ value: String? = nil) -> Self {
        requiring { $0.headers.append(RequestPattern.Field(name, value)) }
    }

    /// Requires a field in a URL-encoded or multipart body, with `value` if one is given.
    public func matching(form name: String, _ value: String? = nil) -> Self {
        requiring { $0.form.append(RequestPattern.Field(name, value)) }
    }

    /// Requires a JSON body that contains this JSON text.
    ///
    /// Objects may have further keys, arrays match in order and length, and `{"$any": true}` matches any value.
    public func matching(json text: String) -> Self {
        requiring { $0.json = try JSONReader.read(Data(text.utf8), name: "the JSON condition") { try $0.tree() } }
    }

    /// Requires a JSON body that contains the encoding of `value`.
    public func matching(json value: some Encodable, encoder: JSONEncoder? = nil) -> Self {
        requiring {
            $0.json = try JSONReader.read(encodeJSON(value, with: encoder), name: "the JSON") { try $0.tree() }
        }
    }

    /// Requires a body that is exactly `text`.
    public func matching(text: String) -> Self { requiring { $0.text = text } }

    /// Requires a GraphQL operation of this name, sent by `POST` or `GET`.
    public func matching(graphQL operation: String) -> Self { requiring { $0.graphQL = operation } }

    private static func make(_ method: String, _ url: String, _ file: StaticString, _ line: UInt) -> Self {
        Self(RequestPattern(method: method, url: url.trimmed, source: .code(CallSite(file, line))))
    }

    private func requiring(_ change: (inout RequestPattern.Conditions) throws -> Void) -> Self {
        var copy = self
        do {
            try change(&copy.pattern.conditions)
        } catch {
            copy.pattern.problem = error as? SeedbedError ?? .invalid("\(error)")
        }
        return copy
    }
}

/// Encodes with sorted keys unless an encoder is given, so that a stub's bytes are the same in every run.
func encodeJSON(_ value: some Encodable, with custom: JSONEncoder?) throws -> Data {
    let encoder = custom ?? JSONEncoder()
    if custom == nil { encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes] }
    do {
        return try encoder.encode(value)
    } catch {
        throw SeedbedError.invalid("cannot encode \(type(of: value)) as JSON: \(error)")
    }
}
#endif
