#if HAS_ENGINE
extension RequestPattern {
    /// All that a pattern asks of a request besides its route.
    package struct Conditions: Sendable, Equatable {
        /// Every kind, in the order in which they are checked, explained and written.
        static let kinds: [any Condition.Type] = [
            QueryCondition.self,
            ValueCountCondition<QueryCondition>.self,
            URLRegexCondition<WithQuery>.self,
            URLRegexCondition<PathOnly>.self,
            HeaderCondition.self,
            PreferenceCondition.self,
            FormCondition.self,
            ValueCountCondition<FormCondition>.self,
            GraphQLCondition.self,
            VariablesCondition.self,
            JSONCondition.self,
            ExactJSONCondition.self,
            JSONLikeCondition.self,
            TextCondition.self,
            TextLikeCondition.self,
            UploadCondition.self,
            FieldCountCondition.self,
        ]

        /// At most one of each kind, in that order, with its place in `kinds`.
        private(set) var all: [(kind: Int, condition: any Condition)] = []
        /// They are code, so they cannot be written, and they run only for a request that meets all else.
        package var predicates: [RequestPredicate] = []

        package init() {}

        package var count: Int { all.reduce(predicates.count) { $0 + $1.condition.count } }
        package var isEmpty: Bool { all.isEmpty && predicates.isEmpty }

        /// How many of them need the request's body.
        package var bodyCount: Int { predicates.count + all.count { Self.kinds[$0.kind].readsBody } }

        var readsHeaders: Bool { all.contains { !Self.kinds[$0.kind].readsBody } }
        var isPerOperation: Bool { all.contains { Self.kinds[$0.kind].isPerOperation } }
        package var takesAnyQuery: Bool { all.contains { Self.kinds[$0.kind].takesAnyQuery } }

        var queryItems: Set<String> { all.reduce([]) { $0.union($1.condition.queryItems) } }

        package var outline: RequestOutline { all.reduce(into: RequestOutline()) { $1.condition.describe(in: &$0) } }

        /// The keys of a stub file's `request`.
        package var members: [JSON.Member] { all.map { JSON.Member(Self.kinds[$0.kind].key, $0.condition.written) } }

        subscript<Kind: Condition>(_: Kind.Type) -> Kind? {
            get {
                guard !all.isEmpty else { return nil }
                return all.first { type(of: $0.condition) == Kind.self }?.condition as? Kind
            }
            set {
                guard let kind = Self.kinds.firstIndex(where: { $0 == Kind.self }) else {
                    preconditionFailure("\(Kind.self) is missing from Conditions.kinds")
                }
                all.removeAll { $0.kind == kind }
                if let newValue { all.insert((kind, newValue), at: all.count { $0.kind < kind }) }
            }
        }

        /// Asks for `condition` in place of any other of its kind, unless it asks for nothing.
        mutating func set<Kind: Condition>(_ condition: Kind) {
            self[Kind.self] = condition.count > 0 ? condition : nil
        }

        /// Asks for `condition` too.
        mutating func add<Kind: Condition>(_ condition: Kind) throws {
            let sum = try self[Kind.self]?.adding(condition) ?? condition
            try sum.validate()
            self[Kind.self] = sum
        }

        /// Reads the value of a kind's key.
        mutating func read(_ key: String, from reader: StubReader) throws {
            for kind in Self.kinds where kind.key == key {
                let condition = try kind.init(from: reader)
                if condition.count > 0 || kind.takesAnyQuery { try add(condition) }
            }
        }

        package static func == (left: Self, right: Self) -> Bool {
            left.all.elementsEqual(right.all) { $0.condition.equals($1.condition) }
                && left.predicates.elementsEqual(right.predicates, by: ===)
        }
    }
}

extension RequestBuilder {
    /// Adds a condition. A mistake is kept, and thrown where the pattern is used.
    func requiring(_ condition: @autoclosure () throws -> some Condition) -> Self {
        var copy = self
        do {
            try copy.pattern.conditions.add(condition())
        } catch {
            copy.pattern.problem = pattern.problem ?? .wrapping(error)
        }
        return copy
    }
}
#endif
