import SeedbedEngine

extension StubRequest {
    /// A command for a POSIX shell that sends this request, with a placeholder such as `REDACTED` for each secret.
    ///
    /// ```swift
    /// print(try await network.waitForRequest(.post("/posts")).curl)
    /// ```
    ///
    /// It is one line, whatever the body holds.
    public var curl: String {
        let shown = ShownRequest(Redactor(Redaction()).redacted([JournalEntry(self)])[0])
        let body = shown.request.body
        var words = ["curl"]
        if method == "HEAD" {
            words.append("--head")
        } else if method != "GET" || !body.isEmpty {
            words += ["-X", Shell.word(method)]
        }
        // Otherwise curl would expand brackets and braces, and resolve dots in the path.
        if shown.url.contains(where: "[]{}".contains) { words.append("--globoff") }
        if shown.url.hasBytes("/.") { words.append("--path-as-is") }
        words.append(Shell.word(shown.url))
        var headers = shown.headers.map { $0.value.trimmed.isEmpty ? "\($0.name);" : "\($0.name): \($0.value)" }
        // curl would call any body a form, and would give an empty one no length.
        if !body.isEmpty, header("Content-Type") == nil { headers.append("Content-Type:") }
        if self.body.isEmpty, ["POST", "PUT", "PATCH"].contains(method) { headers.append("Content-Length: 0") }
        words += headers.flatMap { ["-H", Shell.word($0)] }
        let command = words.joined(separator: " ")

        if let reason = shown.reasonForNoBody { return "\(command) # It lacks its body, as \(reason)." }
        guard !body.isEmpty else { return command }
        if body.count <= Shell.longestArgument, let text = String(exactly: body), Shell.isPlain(text) {
            return "\(command) --data-raw \(shellQuoted(text))"
        }
        return "\(Shell.printing(body)) | \(command) --data-binary @-"
    }
}

private enum Shell {
    /// Well under what a system allows one argument. `printf` is part of the shell, and has no such limit.
    static let longestArgument = 32 << 10

    /// Whether a terminal shows the text as it is, and a pasted line keeps it.
    static func isPlain(_ text: String) -> Bool { printable(text) == text && !text.hasBytes("\t") }

    static func word(_ text: String) -> String {
        if !text.isEmpty, text.utf8.allSatisfy(\.isLetter) { return text }
        return isPlain(text) ? shellQuoted(text) : "\"$(\(printing(Data(text.utf8))))\""
    }

    /// A command that writes exactly these bytes.
    static func printing(_ data: Data) -> String {
        var format = ""
        for byte in data {
            // A hyphen at the start would be taken for an option.
            let isSpecial = byte.isOne(of: "%\\'") || byte == ASCII.hyphen && format.isEmpty
            if byte == ASCII.lineFeed || byte == ASCII.carriageReturn {
                format += byte == ASCII.lineFeed ? "\\n" : "\\r"
            } else if byte.isASCII, !byte.isControl, !isSpecial {
                format.unicodeScalars.append(Unicode.Scalar(byte))
            } else {
                format += "\\" + ("00" + String(byte, radix: 8)).suffix(3)
            }
        }
        return "printf '\(format)'"
    }
}
