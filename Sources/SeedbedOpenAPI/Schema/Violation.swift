import SeedbedEngine

/// One way in which a value breaks its schema.
struct Violation {
    enum Step: Hashable {
        case key(String)
        case index(Int)
    }

    enum Kind {
        case type(Schema.Types)
        /// It is not in an `enum`, or not the `const`.
        case choice([JSON])
        case other
    }

    let path: [Step]
    let text: String
    let kind: Kind
    let schema: Schema

    /// "$.tags[0]: a number, the spec wants a string", with the first `skipped` steps left to `root`.
    func sentence(root: String = "$", skipping skipped: Int = 0) -> String {
        let place = path.dropFirst(skipped).reduce(root) { place, step in
            switch step {
            case .key(let key): JSON.path(place, key: key)
            case .index(let index): "\(place)[\(index)]"
            }
        }
        return "\(place): \(text)"
    }
}
