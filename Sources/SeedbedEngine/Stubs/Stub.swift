#if HAS_ENGINE
/// Requests, and what answers them.
///
/// Start with a member of ``RequestBuilder`` and go on with those of ``ResponseBuilder``:
/// `Stub.get("/posts").json(posts)`. With no more said, the answer is an empty 200.
public struct Stub: RequestBuilder, ResponseBuilder {
    /// The requests that the stub answers.
    public var pattern: RequestPattern
    /// The last response of the sequence.
    public var response: StubResponse = StubResponse(Reply())
    private var earlier = SharedList<[StubResponse]>([])
    package var requiredStates: [String] = []
    package var excludedStates: [String] = []
    package var priority: Int?
    /// Whether it answers only what no other stub does, as a stub from a spec does.
    package var isFallback = false
    package var ignoresSpec = false
    /// How many requests it answers, if not all.
    package var times: Int?
    /// How many responses it had when `times(_:)` was called.
    package var responsesAtTimes: Int?

    /// A stub that answers `pattern` with an empty 200.
    public init(_ pattern: RequestPattern) { self.pattern = pattern }

    /// The sequence without its last response.
    package var earlierResponses: [StubResponse] {
        get { earlier.all }
        set { earlier = SharedList(newValue) }
    }

    /// Adds a response to the end of the sequence.
    package mutating func append(_ next: StubResponse) {
        earlier.append(contentsOf: [response])
        response = next
    }

    /// The whole sequence, which is never empty. Each read makes the list anew.
    package var responses: [StubResponse] {
        get {
            earlierResponses.isEmpty && !response.isText ? [response] : (earlierResponses + [response]).map(\.inCharset)
        }
        set {
            earlierResponses = newValue.dropLast()
            response = newValue.last ?? response
        }
    }

    /// Checks the stub and parses its URL.
    package func compiled() throws -> URLPattern { try compiled(as: description) }

    func compiled(as name: @autoclosure () -> String) throws -> URLPattern {
        do {
            let url = try pattern.compiled()
            for response in responses {
                try response.validate()
                try response.responder.validate(response, for: url)
                guard response.script == nil || pattern.conditions.requiresSocket else {
                    throw SeedbedError.invalid("the stub has a socket's script, so start it with Stub.socket(_:)")
                }
            }
            try validateTimes()
            return url
        } catch {
            throw SeedbedError.wrapping(error, in: name())
        }
    }
}

extension Stub: CustomStringConvertible {
    /// The route, with credentials masked, and where the stub was declared.
    public var description: String { "\(pattern) (\(printable(pattern.sourceText)))" }
}

extension Stub {
    func validateTimes() throws {
        guard let times else { return }
        guard (1...Int(Int32.max)).contains(times) else {
            throw SeedbedError.invalid("times must be from 1 to \(Int32.max); to answer every request, leave it out")
        }
        guard responsesAtTimes == nil || responsesAtTimes == responses.count else {
            throw SeedbedError.invalid(
                "times limits the whole stub, so then cannot follow it; for the later requests, write a second stub")
        }
        guard times >= responses.count else {
            throw SeedbedError.invalid(
                "times is \(times), so the last of the \(responses.count) responses would never be sent; raise it")
        }
    }
}
#endif
