import SeedbedEngine

/// What one run does to one request: a failure, or a variation.
package protocol Trial: Sendable, CustomStringConvertible {
    var target: RequestTarget { get }
    /// The first word of `name`, and the column in the table of runs.
    var kindName: String { get }
    /// The value of `SEEDBED_FAILURE` that makes just this run.
    var name: String { get }
}

extension Trial {
    /// The variable and its value, as a shell takes them.
    package var assignment: String {
        // Between double quotes, a shell leaves `$.` alone.
        let isPlain = !name.replacingOccurrences(of: "$.", with: "").contains(where: "\"$`\\!".contains)
        return Setting.failure + "=" + (isPlain ? "\"\(name)\"" : shellQuoted(name))
    }
}

/// The words of a value of `SEEDBED_FAILURE`: a kind, a method, a path, and sometimes a stub's place and a JSON path.
package struct TrialName: Sendable {
    /// The variable's value.
    @TaskLocal package static var given: String? = ProcessInfo.processInfo.environment[Setting.failure]

    package let kind: String
    let target: RequestTarget
    /// All from the `$` on.
    let change: String?

    /// Reads the variable, and lets `read` make a trial of it. It is `nil` if the variable is not set.
    package static func chosen<Value>(_ read: (TrialName) throws -> Value) throws -> Value? {
        guard let text = given?.trimmed, !text.isEmpty else { return nil }
        do {
            return try read(TrialName(text))
        } catch {
            throw SeedbedError.wrapping(error, in: Setting.failure)
        }
    }

    private init(_ text: String) throws {
        let start = text.range(of: " $")?.lowerBound
        let words = text[..<(start ?? text.endIndex)].split(separator: " ", maxSplits: 3).map(String.init)
        guard words.count >= 3, words[2].hasPrefix("/") else {
            throw SeedbedError.invalid("write a kind, a method and a path, as in \"timeout GET /posts\".")
        }
        kind = words[0]
        target = try RequestTarget(method: words[1], url: words[2], source: words.dropFirst(3).first?.trimmed)
        change = start.map { String(text[$0...]).trimmed }
    }
}
