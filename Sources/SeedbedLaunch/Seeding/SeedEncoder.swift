import SeedbedEngine
import SeedbedIO

/// Turns stubs into variables with portable names and ASCII values, which survive every shell and launcher.
package enum SeedEncoder {
    /// Well under the 128 KiB that Linux allows one variable.
    static let partSize = 100_000

    package static func variables(for stubs: Stubs) throws -> [String: String] {
        let writer = StubWriter { _, reply in exactBody(reply) }
        var routes: [String: [JSON]] = [:]
        var names: [String] = []
        for (order, stub) in stubs.all.enumerated() {
            _ = try stub.compiled()
            let name = RouteName.portable(
                (stub.pattern.conditions.takesAnyQuery ? stub.pattern.withAnyQuery : stub.pattern).route)
            let members = try writer.members(of: stub, withRoute: false, withSource: true)
            if routes[name] == nil { names.append(name) }
            routes[name, default: []].append(.object([JSON.Member("order", .integer(order))] + members))
        }
        var variables: [String: String] = [:]
        var partCount = 0
        var values = names.map { ($0, SeedValue.stubsMark + JSON.array(routes[$0] ?? []).asciiText) }
        let others = JSON.fields([
            "rules": try writer.json(of: stubs.rules), "collections": try StubWriter.collections(of: stubs),
        ])
        if others != .object([]) { values.append((Setting.rules.rawValue, others.asciiText)) }
        for (name, value) in values {
            guard value.utf8.count > partSize else {
                variables[name] = value
                continue
            }
            let (bytes, first) = (Array(value.utf8), partCount)
            for start in stride(from: 0, to: bytes.count, by: partSize) {
                variables[Setting.partPrefix + String(partCount)] = String(lossy: bytes[start...].prefix(partSize))
                partCount += 1
            }
            variables[name] = "\(SeedValue.partsMark)\(first) \(partCount - first)"
        }
        variables[Setting.unmatched.rawValue] = (stubs.unmatched ?? .fail).name
        variables[Setting.now.rawValue] = stubs.now?.iso8601Text
        return variables
    }

    /// The variables for an environment that may be seeded again. The user's own policy holds. Without one, that of the
    /// stubs is marked as Seedbed's.
    package static func variables(for stubs: Stubs, usersPolicy: String?) throws -> [String: String] {
        var all = try variables(for: stubs)
        if let usersPolicy {
            all[Setting.unmatched.rawValue] = usersPolicy
        } else {
            all[Setting.seededPolicy] = all[Setting.unmatched.rawValue]
        }
        return all
    }

    /// The stubs as one stub file on one line.
    package static func fileText(for stubs: Stubs, body: @escaping (Stub, Reply) throws -> StubWriter.Body)
        throws
        -> String
    {
        let writer = StubWriter(body: body)
        let list = try stubs.all.map { stub in
            _ = try stub.compiled()
            return JSON.object(try writer.members(of: stub, withSource: true))
        }
        return JSON.fields([
            "version": .integer(1), "unmatched": stubs.unmatched.map { .string($0.name) }, "stubs": .array(list),
            "now": stubs.now.map { .string($0.iso8601Text) },
            "rules": try writer.json(of: stubs.rules), "collections": try StubWriter.collections(of: stubs),
        ])
        .asciiText
    }

    /// A short form that gives the body back byte for byte.
    package static func exactBody(_ reply: Reply) -> StubWriter.Body {
        let body = reply.body
        guard body.count <= 2 * partSize,
            body.allSatisfy({ $0 < ASCII.delete && ($0 >= ASCII.space || $0 == ASCII.lineFeed) })
        else {
            return .base64(body)
        }
        let text = String(lossy: body)
        if let json = JSON(parsing: body), json.asciiText == text { return .json(json) }
        return .text(text)
    }
}
