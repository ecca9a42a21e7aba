#if HAS_ENGINE
import SeedbedCore

extension Stubs {
    /// The stubs of a block, in which `encoder` encodes every value that is given without an encoder of its own.
    ///
    /// That holds for what their closures return, and for the bodies of stubs that a test adds to them later.
    ///
    /// ```swift
    /// let encoder = JSONEncoder()
    /// encoder.dateEncodingStrategy = .iso8601
    /// let stubs = Stubs(encoder: encoder) { Stub.get("/posts").json(posts) }
    /// ```
    public init(unmatched: Unmatched? = nil, encoder: JSONEncoder, @StubsBuilder _ content: () throws -> Stubs) rethrows
    {
        self = try Self.$currentEncoder.withValue(encoder) { try Stubs(unmatched: unmatched, content) }.encoded(
            by: encoder)
    }

    /// The stubs of a list, whose bodies `encoder` encodes.
    public init(_ stubs: [Stub], unmatched: Unmatched? = nil, encoder: JSONEncoder) {
        self = Stubs(stubs, unmatched: unmatched).encoded(by: encoder)
    }

    /// The stubs with their bodies encoded anew, since some may have been made outside the set's block.
    func encoded(by encoder: JSONEncoder) -> Stubs {
        func encoded(_ response: StubResponse) -> StubResponse {
            response.changing { response in
                if let encode = response.encodeBody.take() {
                    response.reply.body = try Self.$currentEncoder.withValue(encoder, operation: encode)
                }
                guard let handler = (response.responder as? ClosureResponder)?.handler else { return }
                try response.answer(
                    with: ClosureResponder { request in
                        try await Self.$currentEncoder.withValue(encoder) { try await handler(request) }
                    })
            }
        }
        var copy = self
        copy.encoder = encoder
        for index in collections.indices { copy.collections[index].encoder = collections[index].encoder ?? encoder }
        copy.all = all.map { $0.changingResponses(encoded) }
        for index in rules.indices { copy.rules[index].stub = rules[index].stub.changingResponses(encoded) }
        return copy
    }
}

extension ResponseBuilder {
    /// Answers with the JSON that `encode` makes, now and again for a set that has an encoder.
    package func json(encodedBy encode: @escaping () throws -> Data) -> Self {
        // The value need not be `Sendable`. It is read again only while a set of stubs is made.
        nonisolated(unsafe) let encode = encode
        return changing {
            try $0.setBody(encode(), mediaType: MediaType.json)
            $0.encodeBody = { try encode() }
        }
    }
}

extension Stub {
    /// The stub with each response of its sequence changed.
    fileprivate func changingResponses(_ change: (StubResponse) -> StubResponse) -> Stub {
        var copy = self
        copy.earlierResponses = earlierResponses.map(change)
        copy.response = change(response)
        return copy
    }
}
#endif
