import SeedbedEngine

/// What WireMock asks of a name that may have several values: one matcher, or `includes` or `hasExactly` with a list.
struct WireMockValues {
    /// Each must hold for one of the values.
    private let matchers: [WireMockMatcher]
    private let isList: Bool
    /// How many values there must be.
    let count: Int?

    init(_ json: JSON) throws {
        guard let key = ["hasExactly", "includes"].first(where: { json.given($0) != nil }) else {
            matchers = [try WireMockMatcher(json)]
            isList = false
            count = nil
            return
        }
        _ = try json.given(in: "a matcher", known: [key])
        guard let list = json[key]?.elements, !list.isEmpty else {
            throw SeedbedError.invalid("\(quoted(key)) must be a list of matchers")
        }
        matchers = try list.map(WireMockMatcher.init)
        isList = true
        count = key == "hasExactly" ? list.count : nil
    }

    /// For each matcher, the conditions of which a value must meet one.
    var conditions: [[ValueCondition]] {
        guard isList else { return matchers.map(\.conditions) }
        return matchers.map { matcher in
            let present = matcher.conditions.filter { $0 != .absent }
            return present.isEmpty ? [.regex(matcher.expression)] : present
        }
    }

    /// The conditions of which a header must meet one. A session joins a header's values with commas.
    func conditions(forHeader name: String) throws -> [ValueCondition] {
        guard isList else {
            // Only a regular expression sees all of `Cookie`, and not each cookie.
            return (name.equalsIgnoringCase("Cookie") ? WireMockMatcher.all(matchers) : matchers[0]).conditions
        }
        if count == 1, case .equal(let text) = matchers[0] { return [.equal(text)] }
        let tests = try matchers.enumerated().map { index, matcher in
            let test = try matcher.lookahead(withinTextTo: #"\k<rest\#(index)>\z"#)
            return "(?=(?:.*, *+)?(?=[^,]*+(?<rest\(index)>.*))\(test))"
        }
        return [.regex(tests.joined() + (count.map { "[^,]*(?:,[^,]*){\($0 - 1)}" } ?? ".*"))]
    }
}
