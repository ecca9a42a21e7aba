#if HAS_ENGINE
/// A regular expression in Foundation's dialect, with a limit on the time of one match.
package final class RegularExpression: Sendable {
    /// JSON conditions keep only the pattern's text, so each is compiled once for the process.
    private static let known = Locked<[String: RegularExpression]>([:])

    /// It takes all of a text that the pattern matches, and the empty start of any other.
    ///
    /// After a fixed amount of work, Foundation abandons a match and reports that there is none. A fast machine gets
    /// there within our limit. As this expression has a match either way, a missing one means that nothing is decided.
    private let expression: NSRegularExpression

    /// The expression for any part of a text.
    package convenience init?(_ pattern: String) { self.init(pattern, before: #"[\s\S]*?"#, after: "(?s:.*)") }

    private init?(_ pattern: String, before: String, after: String) {
        // The pattern is also compiled alone, since a stray bracket of its own could close one of ours.
        guard pattern.isEmpty || (try? NSRegularExpression(pattern: pattern)) != nil else { return nil }
        func wrapped(_ pattern: String) -> NSRegularExpression? {
            try? NSRegularExpression(pattern: #"\A(?:\#(before)(?:\#(pattern))\#(after)|(?!\z))"#)
        }
        // A `\Q` or a comment that runs to the pattern's end has to be closed first.
        guard let expression = wrapped(pattern) ?? wrapped(pattern + #"\E"#) ?? wrapped(pattern + "\n") else {
            return nil
        }
        self.expression = expression
    }

    /// The expression for a whole text, in which a dot also takes a line break.
    @discardableResult
    package static func whole(_ pattern: String) throws -> RegularExpression {
        if let found = known.withLock({ $0[pattern] }) { return found }
        guard let made = RegularExpression(simplified(pattern), before: "(?s)", after: #"\z"#) else {
            throw SeedbedError.invalid("\(quoted(pattern)) is no regular expression; check its brackets and escapes")
        }
        known.withLock { if $0.count < 10_000 { $0[pattern] = made } else { $0 = [pattern: made] } }
        return made
    }

    /// Whether the whole text matches. One that cannot be decided does not, and `trial` then has the cause.
    package static func matches(_ pattern: String, _ text: String, in trial: RegexTrial = RegexTrial()) -> Bool {
        guard trial.overrun == nil else { return false }
        do {
            return try whole(pattern).occurs(in: text, as: pattern)
        } catch {
            trial.overrun = "\(error)"
            return false
        }
    }

    /// Finds a group such as `(.|\n)`, as its first capture. What is quoted, escaped or in a set matches without that.
    private static let anyCharacterGroup: NSRegularExpression? = {
        let set = #"\[(?:\\.|[^\]\\])*\]"#
        let character = #"(?:\\r\??\\n|\\[nrtfsSwWdDR]|[\r\n]|\#(set))"#
        let group = #"\((?:\?:)?(?:\#(character)\|)*\.(?:\|\#(character))*\)"#
        return try? NSRegularExpression(pattern: #"(?s)\\Q.*?(?:\\E|\z)|\\.|\#(set)|(\#(group))"#)
    }()

    /// The pattern with a dot for each `(.|\n)` and its like, which is how people write "any character".
    ///
    /// Our dot takes a line break too, so both branches would, and each line of a text would double the work.
    private static func simplified(_ pattern: String) -> String {
        func has(_ regex: String) -> Bool { pattern.range(of: regex, options: .regularExpression) != nil }
        guard pattern.hasBytes("|"), let anyCharacterGroup, !has(#"\(\?[a-z]*-[a-z]*s"#) else { return pattern }
        let hasBackReference = has(#"\\[1-9]"#)
        var result = pattern
        let matches = anyCharacterGroup.matches(in: pattern, range: NSRange(location: 0, length: pattern.utf16.count))
        for match in matches.reversed() {
            guard let group = Range(match.range(at: 1), in: result) else { continue }
            let keepsNumber = hasBackReference && !result[group].hasPrefix("(?:")
            result.replaceSubrange(group, with: keepsNumber ? "(.)" : ".")
        }
        return result
    }

    /// - Parameter name: What an error calls the pattern.
    package func occurs(in text: String, as name: String) throws -> Bool {
        var taken: NSRange?
        var isLate = false
        var deadline: Double?
        let range = NSRange(location: 0, length: text.utf16.count)
        expression.enumerateMatches(in: text, options: .reportProgress, range: range) { match, flags, stop in
            taken = taken ?? match?.range
            if flags.contains(.progress) {
                let time = Self.threadTime
                deadline = deadline ?? time + Limits.patternSeconds
                if time > deadline ?? 0 { isLate = true }
            }
            if taken != nil || isLate { stop.pointee = true }
        }
        // An empty text has only one possible match, which must stand for a yes.
        if taken != nil || text.isEmpty && !isLate { return taken == range }
        throw SeedbedError(
            .tooLarge,
            "the pattern \(quoted(name)) ran past the limit of \(Limits.patternSeconds) seconds, or past Foundation's "
                + "limits on work and memory; look for a repetition within a repetition")
    }

    /// The processor time of this thread, which a busy machine does not stretch.
    private static var threadTime: Double {
        var time = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}

/// The regular expressions that are tried on one request or message.
///
/// After one has run past its limit, no result of the trial holds. The rest are then not run, so that many stubs
/// cannot multiply the wait.
package final class RegexTrial {
    /// Which expression ran past its limit, if one did.
    package fileprivate(set) var overrun: String?

    package init() {}
}
#endif
