import SeedbedEngine

/// One answer of a stub, and each way in which it can be varied.
struct VariableAnswer: Sendable {
    /// One variation, wherever in the answer its JSON path leads.
    struct Change: Sendable {
        let kind: NetworkVariation.Kind
        let jsonPath: String
        /// `nil` leaves the key out.
        let value: JSON?
        /// The first value that it replaces.
        let original: JSON
        var places: [JSONPlace] = []

        func variation(of target: RequestTarget) -> NetworkVariation {
            NetworkVariation(kind: kind, jsonPath: jsonPath, value: value?.compactText(), target: target)
        }
    }

    private(set) var changes: [Change] = []
    /// Why nothing can be varied, if so.
    private(set) var reasonToSkip: String?
    /// The JSON paths at which a kind is not tried, although the value there is of its type.
    private(set) var passedOver: [NetworkVariation.Kind: Set<String>] = [:]
    private(set) var hasSpec = false
    /// The body that the changes are for.
    private(set) var body = Data()
    private(set) var json: JSON?
    /// Whether it is an event stream, in whose events nothing is varied.
    private(set) var hasEvents = false
    private let wordPath: String?
    private var indices: [String: Int] = [:]

    /// - Parameter wordPath: A place whose string counts as a word, whatever it looks like.
    init(_ answer: Outcome.Kind, to request: StubRequest, contracts: [any Contract], wordPath: String? = nil) {
        self.wordPath = wordPath
        let trickle = Change(kind: .trickle, jsonPath: "$", value: nil, original: .null)
        switch answer {
        case .network: reasonToSkip = "the real server answers it"
        case .socket: reasonToSkip = "it is a WebSocket"
        case .stream: changes = [trickle]
        case .reply(let reply) where !reply.hasHead || reply.status / 100 != 2:
            reasonToSkip = "its answer is \(reply.summary), and only a success is varied"
        case .reply(let reply) where reply.body.isEmpty || !reply.hasBody(method: request.method):
            reasonToSkip = "its answer has no body"
        case .reply(let reply):
            body = reply.body
            hasEvents = reply.isEventStream
            json = reply.ending == .complete ? JSON(parsing: reply.body) : nil
            if json == nil || reply.chunks != nil { changes = [trickle] }
            guard let json else { return }
            let specs = contracts.compactMap { $0 as? any AllowingContract }
            let allowance = specs.lazy.compactMap { $0.allowance(for: json, of: reply, to: request) }.first
            hasSpec = allowance != nil
            visit(json, at: JSONPlace(), path: "$", key: "", allowance: allowance)
            if changes.isEmpty { reasonToSkip = "its answer has no list or word to vary" }
        }
    }

    /// The body with one of the changes.
    func body(with change: Change) -> Data {
        var changed = json ?? .null
        for place in change.places { changed.set(change.value, at: place.steps[...]) }
        return Data(changed.compactText().utf8)
    }

    /// - Parameters:
    ///   - path: The general form of `place`.
    ///   - key: The nearest key above the value.
    private mutating func visit(_ value: JSON, at place: JSONPlace, path: String, key: String, allowance: Allowance?) {
        func add(_ kind: NetworkVariation.Kind, _ new: JSON?) {
            let name = "\(kind) \(path) \(kind == .enum ? new?.compactText() ?? "" : "")"
            if indices[name] == nil {
                indices[name] = changes.count
                changes.append(Change(kind: kind, jsonPath: path, value: new, original: value))
            }
            changes[indices[name] ?? 0].places.append(place)
        }
        if let text = value.string {
            let isListed = (allowance?.choices.count ?? 0) > 1
            if isListed || path == wordPath || allowance?.hasFormat != true && EnumCase.isLikely(text, under: key) {
                add(.word, .string(EnumCase.unknown(like: text)))
            } else if EnumCase.isOneWord(text) {
                passedOver[.word, default: []].insert(path)
            }
        } else if value.elements?.isEmpty == false {
            if allowance?.mayBeEmpty == false {
                passedOver[.empty, default: []].insert(path)
            } else {
                add(.empty, .array([]))
            }
        }
        if allowance?.mayBeNull == true, value != .null { add(.null, .null) }
        if allowance?.mayBeMissing == true { add(.missing, nil) }
        for choice in allowance?.choices ?? [] where choice != value && choice != .null { add(.enum, choice) }

        for (index, (step, child)) in value.innerPlaces.enumerated() {
            var name = key
            if case .key(let own) = step.general { name = own }
            let inner = allowance?.inner.dropFirst(index).first ?? nil
            visit(child, at: place.appending(step), path: step.general.appended(to: path), key: name, allowance: inner)
        }
    }
}
