import SeedbedEngine

/// The types and keys of the JSON values at one path, without the values. The elements of a list share one.
final class Shape {
    private var types: Set<String> = []
    /// How many values stood here, and how many of them were objects.
    private var count = 0
    private var objects = 0
    private var keys: [String] = []
    private var fields: [String: Shape] = [:]
    private var element: Shape?

    /// What the bodies that are JSON have together, or `nil` if none is.
    convenience init?(_ bodies: [Data]) {
        self.init()
        for body in bodies {
            if let text = try? utf8Text(of: body, name: ""), let value = JSON(parsing: text) { add(value) }
        }
        guard count > 0 else { return nil }
    }

    private func add(_ value: JSON) {
        count += 1
        types.insert(value.typeName)
        for item in value.elements ?? [] {
            element = element ?? Shape()
            element?.add(item)
        }
        guard let members = value.members else { return }
        objects += 1
        for member in members {
            if fields[member.key] == nil {
                keys.append(member.key)
                fields[member.key] = Shape()
            }
            fields[member.key]?.add(member.value)
        }
    }

    /// Compares a stub's shape with the server's.
    func compare(with server: Shape, at path: String = "$", into finding: inout DriftReport.Finding) {
        let unexpected = server.types.subtracting(types)
        if !unexpected.isEmpty {
            let line = "\(path): \(Self.list(types)) in the stub, \(Self.list(unexpected)) on the server"
            // A stub that shows only null says nothing of the type.
            if types == ["null"] { finding.notes.append(line) } else { finding.differences.append(line) }
        }
        if let element, let other = server.element { element.compare(with: other, at: path + "[*]", into: &finding) }
        guard objects > 0, server.objects > 0 else { return }
        for key in keys {
            guard let field = fields[key] else { continue }
            let inner = JSON.path(path, key: key)
            let present = server.fields[key]?.count ?? 0
            // A field that some of the stub's own objects lack is optional.
            if field.count >= objects && present < server.objects {
                let extent = present == 0 ? "gone" : "gone from \(server.objects - present) of \(server.objects)"
                finding.differences.append("\(inner): \(Self.list(field.types)) in the stub, \(extent) on the server")
            }
            if let other = server.fields[key] { field.compare(with: other, at: inner, into: &finding) }
        }
        for key in server.keys where fields[key] == nil {
            finding.notes.append(
                "\(JSON.path(path, key: key)): new on the server, \(Self.list(server.fields[key]?.types ?? []))")
        }
    }

    private static func list(_ types: Set<String>) -> String { types.sorted().joined(separator: " or ") }
}
