import SeedbedEngine

/// A path in the dialect of Jayway's JsonPath, which WireMock uses.
struct JSONPath {
    enum Step {
        case key(String)
        case index(Int)
        /// `*`: each element or member.
        case each
        /// `..`: the value, and all within it.
        case descendants
        /// `[?(…)]`: an object, or each element of a list, that fits the form.
        case filter(JSON)
    }

    let steps: [Step]

    init(steps: [Step]) { self.steps = steps }

    init(_ text: String) throws {
        var reader = JSONPathReader(text)
        self = try reader.wholePath()
    }

    /// Its keys and indices, or `nil` if it can find several values.
    var names: [String]? {
        let names: [String] = steps.compactMap { step in
            switch step {
            case .key(let key): key
            case .index(let index): String(index)
            default: nil
            }
        }
        return names.count == steps.count ? names : nil
    }

    var isDefinite: Bool { names != nil }

    /// The form of a value in which the path finds something that fits `found`.
    func form(finding found: JSON) throws -> JSON {
        try steps.reversed().reduce(found) { rest, step in
            switch step {
            case .key(let key): return try WireMockJSON.object([.init(key, rest)])
            case .index(let index): return .object([.init("[\(index)]", rest)])
            case .each: return JSONOperator.child(rest)
            case .descendants: return JSONOperator.anywhere(rest)
            case .filter(let test):
                let chosen = JSON.allOf(rest == .any ? [test] : [test, rest])
                let object = JSON.allOf([chosen, JSONOperator.type(.string("object"))])
                return .anyOf([object, JSONOperator.includes(.array([chosen]))])
            }
        }
    }
}
