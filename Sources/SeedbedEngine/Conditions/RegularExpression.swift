#if HAS_ENGINE
/// A regular expression in Foundation's dialect, with a limit on the time of one match.
package final class RegularExpression: Sendable {
    /// JSON conditions keep only the pattern's text, so each is compiled once for the process.
    private static let known = Locked<[String: RegularExpression]>([:])

    private let expression: NSRegularExpression

    package init?(_ pattern: String) {
        guard let expression = try? NSRegularExpression(pattern: pattern) else { return nil }
        self.expression = expression
    }

    /// The expression for a whole text, in which a dot also takes a line break.
    @discardableResult
    package static func whole(_ pattern: String) throws -> RegularExpression {
        if let found = known.withLock({ $0[pattern] }) { return found }
        guard let made = RegularExpression(#"(?s)\A(?:\#(simplified(pattern)))\z"#) else {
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
        var (isFound, isCutShort) = (false, false)
        var deadline: Double?
        let range = NSRange(location: 0, length: text.utf16.count)
        expression.enumerateMatches(in: text, options: [.reportProgress, .reportCompletion], range: range) {
            match, flags, stop in
            isFound = isFound || match != nil
            if flags.contains(.progress) {
                let time = Self.threadTime
                deadline = deadline ?? time + Limits.patternSeconds
                if time > deadline ?? 0 { isCutShort = true }
            }
            if flags.contains(.internalError) { isCutShort = true }
            if isFound || isCutShort { stop.pointee = true }
        }
        if isFound || !isCutShort { return isFound }
        throw SeedbedError(
            .tooLarge,
            "the pattern \(quoted(name)) ran past the limit of \(Limits.patternSeconds) seconds, or out of memory; "
                + "look for a repetition within a repetition")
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
