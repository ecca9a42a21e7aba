import SeedbedHost

/// Results go to standard output, and seedctl's own messages to standard error.
enum Console {
    enum Colour: Int {
        case red = 31
        case green = 32
        case yellow = 33
    }

    private static let environment = ProcessInfo.processInfo.environment

    static func print(_ text: String) throws {
        do {
            try FileHandle.standardOutput.write(contentsOf: Data((text + "\n").utf8))
        } catch {
            throw SeedbedError(.writeFailed, "cannot write to standard output.")
        }
    }

    static func note(_ text: String) { printError("seedctl: " + printable(text, keepingLines: true)) }
    static func warning(_ text: String) { say("warning:", .yellow, text) }
    static func error(_ text: String) { say("error:", .red, text) }

    /// Rewrites the last line, on a terminal only. Empty text clears it.
    static func progress(_ text: String) {
        if isTerminal(STDERR_FILENO) { try? FileHandle.standardError.write(contentsOf: Data("\r\u{1B}[K\(text)".utf8)) }
    }

    static func painted(_ text: String, _ colour: Colour, for descriptor: Int32) -> String {
        guard isTerminal(descriptor), environment["NO_COLOR"]?.isEmpty ?? true else { return text }
        return "\u{1B}[\(colour.rawValue)m\(text)\u{1B}[0m"
    }

    private static func isTerminal(_ descriptor: Int32) -> Bool {
        isatty(descriptor) == 1 && environment["TERM"] != "dumb"
    }

    private static func say(_ label: String, _ colour: Colour, _ text: String) {
        printError("seedctl: \(painted(label, colour, for: STDERR_FILENO)) \(printable(text, keepingLines: true))")
    }
}
