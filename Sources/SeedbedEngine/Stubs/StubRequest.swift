#if HAS_ENGINE
/// A request that the app sent, as a closure stub and the journal see it.
///
/// ```swift
/// Stub.get("/posts/{id}").respond { request in .text("Post \(request.pathParameters["id"] ?? "")") }
/// ```
public struct StubRequest: Sendable {
    /// The method, in upper case.
    public package(set) var method: String
    /// The whole URL, as it was sent.
    public package(set) var url: String
    /// The headers, with the session's additional headers and cookies.
    public package(set) var headers: [String: String]
    /// The body as it was sent, which is empty if there was none. See also ``decodedBody``.
    public package(set) var body: Data
    /// What each `{name}` of the answering stub's path or query stood for, decoded.
    public package(set) var pathParameters: [String: String] = [:]
    package var cachePolicy = URLRequest.CachePolicy.useProtocolCachePolicy
    package var timeout = 60.0
    /// Whether the request has a body that the platform did not hand over.
    package var isBodyHidden = false
    /// How many stubs' closures led to this request.
    package var closureDepth = 0
    /// Why no answer can be delivered to the app. Such a request is still matched and journalled, and then fails.
    package var reasonToFail: String?
    /// Whether the caller only wants to know if the request would go to the network. It may ask several times.
    package var isProbe = false
    /// The time that `{{now}}` stands for, if the stubs set one.
    var fixedNow: Date?
    /// The encoder and decoder of the stub that answers the request, or else those of its network.
    package var coding: JSONCoding?

    package init(method: String, url: String, headers: [String: String] = [:], body: Data = Data()) {
        self.method = method == "GET" ? method : method.uppercased()
        self.url = url
        self.headers = headers
        self.body = body
    }

    /// The value of a header, whatever the case of its name.
    public func header(_ name: String) -> String? { headers.first { $0.key.equalsIgnoringCase(name) }?.value }

    /// The decoded value of the first query item called `name`.
    public func query(_ name: String) -> String? {
        FormField.parse(url.cut(at: "#").before.cut(at: "?").after ?? "").first { $0.name == name }?.value
    }

    var hiddenBodyMessage: String {
        "The body of \(self) is needed, but Foundation hides an upload task's body from a URLProtocol. "
            + "Upload with Config.urlSession, or set httpBody on a data task."
    }
}

extension StubRequest: CustomStringConvertible {
    /// The method and URL, with credentials masked.
    public var description: String { "\(shortened(method)) \(masked(url: url))" }
}
#endif
