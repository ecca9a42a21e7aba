#if HAS_ENGINE
extension JSONReader {
    /// Says what stands at the offset in place of `expected`, without quoting it: it might be a credential.
    package func unexpected(_ expected: String) -> Problem {
        guard offset < count else {
            return problem("expected \(expected), but the text ends here; it may be empty or cut short")
        }
        let rest = String(lossy: UnsafeBufferPointer(start: bytes + offset, count: min(5, count - offset)))
        let found: String
        switch rest.unicodeScalars.first ?? " " {
        case "\"": found = "a string"
        case "{": found = "an object"
        case "[": found = "a list"
        case "0"..."9": found = "a number"
        case "'", "“", "”", "‘", "’": found = "\(rest.prefix(1)); JSON takes straight double quotes"
        case "\u{A0}": found = "a no-break space; replace it with a plain space"
        case let scalar: found = ["null", "true", "false"].first(where: rest.hasPrefix) ?? quoted(String(scalar))
        }
        return problem("expected \(expected), found \(found)")
    }

    /// Whether a line ends with the byte at `index`: LF, or a CR that no LF follows.
    package func endsLine(at index: Int) -> Bool {
        bytes[index] == ASCII.lineFeed
            || bytes[index] == ASCII.carriageReturn && (index + 1 == count || bytes[index + 1] != ASCII.lineFeed)
    }

    /// "line:column", and the key path if there is one. It reads the text again, so only an error pays for it.
    func place(of position: Int) -> String {
        var (line, column) = (1, 1)
        for index in 0..<min(position, count) {
            if endsLine(at: index) {
                line += 1
                column = 1
            } else if !UTF8.isContinuation(bytes[index]) {
                column += 1
            }
        }
        let path = keyPath(at: position)
        return "\(line):\(column)" + (path.isEmpty ? "" : ": \(shortened(path))")
    }

    private func keyPath(at position: Int) -> String {
        enum Step {
            case index(Int)
            case key(String?)
        }
        var steps: [Step] = []
        offset = 0
        while let byte = try? peek(), offset < count, offset < position || offset == position && byte == ASCII.quote {
            if byte == ASCII.quote {
                guard case .key(nil) = steps.last else {
                    guard (try? skipString()) != nil else { break }
                    continue
                }
                guard let key = try? string() else { break }
                steps[steps.count - 1] = .key(key)
                continue
            }
            offset += 1
            switch (byte, steps.last) {
            case (ASCII.openBrace, _): steps.append(.key(nil))
            case (ASCII.openBracket, _): steps.append(.index(0))
            case (ASCII.closeBrace, _?), (ASCII.closeBracket, _?): steps.removeLast()
            case (ASCII.comma, .index(let index)): steps[steps.count - 1] = .index(index + 1)
            case (ASCII.comma, .key): steps[steps.count - 1] = .key(nil)
            default: break
            }
        }
        let path = steps.reduce("") { path, step in
            switch step {
            case .index(let index): "\(path)[\(index)]"
            case .key(let key): key.map { JSON.path(path, key: $0) } ?? path
            }
        }
        return path.hasPrefix(".") ? String(path.dropFirst()) : path
    }
}
#endif
