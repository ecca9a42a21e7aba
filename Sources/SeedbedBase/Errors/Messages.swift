#if HAS_ENGINE
/// `text` with control characters escaped, so that it cannot steer a terminal or forge a log line.
package func printable(_ text: String, keepingLines: Bool = false) -> String {
    if text.utf8.allSatisfy({ $0.isASCII && !$0.isControl }) { return text }
    var result = ""
    for scalar in text.unicodeScalars {
        switch scalar {
        case "\n": result += keepingLines ? "\n" : "\\n"
        case "\r": result += "\\r"
        case "\t": result += "\t"
        // Control characters, the separators of lines and paragraphs, and the marks that change the text's direction.
        case "\0"..<" ", "\u{7F}"..."\u{9F}", "\u{2028}"..."\u{202E}", "\u{2066}"..."\u{2069}":
            result += "\\u{\(String(scalar.value, radix: 16, uppercase: true))}"
        default: result.unicodeScalars.append(scalar)
        }
    }
    return result
}

/// `text` made printable and cut to `length` characters.
package func shortened(_ text: String, to length: Int = 200) -> String {
    let start = text.prefix(length)
    return printable(String(start)) + (start.endIndex == text.endIndex ? "" : "…")
}

/// A user's text in quotes, for a message.
package func quoted(_ text: String) -> String { "\"\(shortened(text))\"" }

/// `text` as one word of a POSIX shell.
package func shellQuoted(_ text: String) -> String { "'\(text.pieces("'").joined(separator: "'\\''"))'" }

/// "1 stub", "2 stubs".
package func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }

/// The candidate that is the fewest insertions and deletions away from `word`, ignoring case.
package func nearest(to word: String, among candidates: [String]) -> String {
    // A comparison's work grows with the square of the length.
    func start(of text: some StringProtocol) -> [UInt8] { Array(text.lowercased().utf8.prefix(320)) }
    let typed = start(of: word.prefix(80))
    let distances = candidates.map { start(of: $0).difference(from: typed).count }
    return zip(candidates, distances).min { $0.1 < $1.1 }?.0 ?? ""
}

/// Writes one line to standard error in one call, so that lines of several threads do not mix.
package func printError(_ line: String) {
    try? FileHandle.standardError.write(contentsOf: Data((line + "\n").utf8))
}

/// Writes a message of the library to standard error.
package func warn(_ message: String) { printError("Seedbed: " + printable(message, keepingLines: true)) }
#endif
