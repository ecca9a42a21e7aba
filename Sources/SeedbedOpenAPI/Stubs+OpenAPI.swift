import SeedbedEngine

extension Stubs {
    /// A stub for each operation of an OpenAPI document, with all traffic held to that document.
    ///
    /// ```swift
    /// @Test(.stubs(try Stubs(openAPI: "openapi.yaml")))
    /// func showsTheFeed() async throws { … }
    /// ```
    ///
    /// A relative path is looked up beside the calling source file, then in the working directory.
    public init(openAPI path: String, relativeTo source: StaticString = #filePath) throws {
        try self.init(openAPI: OpenAPI(path, relativeTo: source))
    }

    /// A stub for each operation of `spec`, with all traffic held to it.
    ///
    /// They answer only what no other stub does, and a request that none answers fails.
    public init(openAPI spec: OpenAPI) throws { self = try spec.allStubs().checked(against: spec) }

    /// The same stubs, for a network that holds each stub, request and response to `spec`. A breach fails the test.
    ///
    /// ```swift
    /// let stubs = Stubs { Stub.get("/posts").json(posts) }.checked(against: api)
    /// ```
    ///
    /// Under a spec, `Launcher`'s `run` and `drive` launch as `live` does, so a miss fails the test too. A spec holds
    /// in nested scopes. With several specs, it is enough to keep to one of those that are for the host.
    ///
    /// A breach:
    ///
    /// - An unknown path or method on one of the spec's hosts.
    /// - An undocumented status or media type, also of an open stream or a range.
    /// - A missing parameter, header or body that is `required`, or a missing `discriminator`.
    /// - A parameter that is not spelled as its `style` and `explode` ask. `%2C` separates no items.
    /// - A value that breaks its schema, in JSON, a form or plain text.
    /// - A `readOnly` value in a request, a `writeOnly` one in a response.
    /// - A value that does not fit its `format`: `date-time`, `date`, `time`, `duration`, `uuid`, `email`, `uri`, `url`,
    ///   `uri-reference`, `hostname`, `ipv4`, `ipv6`, `byte`, `decimal`, `float`, `double`, or an integer's, as `int32`.
    /// - A value whose schema cannot be read, such as one with a `$ref` that leads nowhere.
    /// - Stubs that are all for hosts which the spec lacks, so that nothing is checked.
    ///
    /// No breach:
    ///
    /// - Another host, and a WebSocket. A server that is only a path is on every host.
    /// - A 5xx, and an error or a hang that sends no headers.
    /// - A query item or a header that the spec does not name.
    /// - Missing credentials: `security` is not checked.
    /// - The values in XML or an event stream, which draw a warning.
    /// - Anything that a stub with `ignoringSpec()` answers. In a stub file that is `"ignoreSpec": true`.
    public func checked(against spec: OpenAPI) -> Stubs {
        var copy = self
        copy.contracts.append(spec.contract)
        copy.warnings += spec.unreported(spec.warnings)
        copy.files += spec.files.filter { !files.contains($0) }
        return copy
    }
}
