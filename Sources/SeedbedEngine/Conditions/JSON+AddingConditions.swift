#if HAS_ENGINE
extension JSON {
    /// The condition that asks for all that this one and `other` ask for.
    package func adding(_ other: JSON, at path: String) throws -> JSON {
        if self == other || other == .any && self != .absent { return self }
        if self == .any && other != .absent { return other }
        switch (self, other) {
        case (.object(var members), .object(let additions)) where wildcard == nil && other.wildcard == nil:
            for addition in additions {
                guard let index = members.lastIndex(where: { $0.key == addition.key }) else {
                    members.append(addition)
                    continue
                }
                let place = JSON.path(path, key: addition.key)
                members[index].value = try members[index].value.adding(addition.value, at: place)
            }
            return .object(members)
        case (.array(let left), .array(let right)) where left.count == right.count:
            return .array(try left.indices.map { try left[$0].adding(right[$0], at: "\(path)[\($0)]") })
        default:
            if scalarText != nil && other.isContained(in: self) { return self }
            if other.scalarText != nil && isContained(in: other) { return other }
            throw SeedbedError.invalid(
                "two JSON conditions ask for different values at \(path); keep one, or write a stub for each")
        }
    }

}
#endif
