#if HAS_ENGINE
extension Stubs {
    /// The stubs of a block, in which `encoder` encodes every value that is given without an encoder of its own.
    ///
    /// That holds for what their closures return, for stubs that a test adds later, and for the values in checks.
    /// `decode` uses `decoder`. Without one, it undoes the encoder's snake case and standard dates.
    ///
    /// ```swift
    /// let encoder = JSONEncoder()
    /// encoder.dateEncodingStrategy = .iso8601
    /// let stubs = Stubs(encoder: encoder) { Stub.get("/posts").json(posts) }
    /// ```
    public init(
        unmatched: Unmatched? = nil, encoder: JSONEncoder, decoder: JSONDecoder? = nil,
        @StubsBuilder _ content: () throws -> Stubs
    ) rethrows {
        let stubs = try Self.$currentEncoder.withValue(encoder) { try Stubs(unmatched: unmatched, content) }
        self.init(stubs, coding: JSONCoding(encoder: encoder, decoder: decoder))
    }

    /// The stubs of a list, whose values `encoder` encodes, and whose requests `decoder` decodes.
    public init(_ stubs: [Stub], unmatched: Unmatched? = nil, encoder: JSONEncoder, decoder: JSONDecoder? = nil) {
        self.init(Stubs(stubs, unmatched: unmatched), coding: JSONCoding(encoder: encoder, decoder: decoder))
    }

    /// The stubs of a block, whose requests and messages `decode` reads with `decoder`.
    public init(unmatched: Unmatched? = nil, decoder: JSONDecoder, @StubsBuilder _ content: () throws -> Stubs) rethrows
    {
        self.init(try Stubs(unmatched: unmatched, content), coding: JSONCoding(encoder: nil, decoder: decoder))
    }

    /// The stubs of a list, whose requests and messages `decode` reads with `decoder`.
    public init(_ stubs: [Stub], unmatched: Unmatched? = nil, decoder: JSONDecoder) {
        self.init(Stubs(stubs, unmatched: unmatched), coding: JSONCoding(encoder: nil, decoder: decoder))
    }

    private init(_ stubs: Stubs, coding: JSONCoding) {
        self = stubs.coded(by: coding)
        self.coding = stubs.coding.map { coding.inside($0) } ?? coding
    }

    /// A copy whose stubs, rules and collections use `coding`, where they have none of their own.
    func coded(by coding: JSONCoding) -> Stubs {
        func coded(_ pattern: RequestPattern) -> RequestPattern {
            var copy = pattern.encoded(by: coding.encoder)
            copy.coding = pattern.coding?.inside(coding) ?? coding
            return copy
        }
        var copy = coding.encoder.map { encoded(by: $0) } ?? self
        for index in all.indices { copy.all[index].pattern = coded(all[index].pattern) }
        for index in rules.indices { copy.rules[index].pattern = coded(rules[index].pattern) }
        for (index, collection) in copy.collections.enumerated() where collection.encoder === coding.encoder {
            copy.collections[index].decoder = collection.decoder ?? coding.decoder
        }
        return copy
    }

    /// The stubs with their bodies encoded anew, since some may have been made outside the set's block.
    private func encoded(by encoder: JSONEncoder) -> Stubs {
        func encoded(_ response: StubResponse) -> StubResponse {
            response.changing { response in
                if let encode = response.encodeBody.take() {
                    response.reply.body = try Self.$currentEncoder.withValue(encoder, operation: encode)
                    response.editProblem = nil
                }
                guard let handler = (response.responder as? ClosureResponder)?.handler else { return }
                try response.answer(
                    with: ClosureResponder { request in
                        try await Self.$currentEncoder.withValue(encoder) { try await handler(request) }
                    })
            }
        }
        var copy = self
        for index in collections.indices { copy.collections[index].encoder = collections[index].encoder ?? encoder }
        copy.all = all.map { $0.changingResponses(encoded) }
        for index in rules.indices { copy.rules[index].stub = rules[index].stub.changingResponses(encoded) }
        return copy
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
