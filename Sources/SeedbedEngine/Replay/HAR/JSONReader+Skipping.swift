#if HAS_ENGINE
extension JSONReader {
    /// Moves past a value of any depth, checking only that its brackets and strings close.
    package func skipUnchecked() throws {
        guard try [ASCII.openBrace, ASCII.openBracket].contains(peek()) else { return try skip() }
        var depth = 0
        repeat {
            let byte = try peek()
            guard offset < count else { throw unexpected("a closing bracket") }
            if byte == ASCII.quote { try skipString() } else { offset += 1 }
            if byte == ASCII.openBrace || byte == ASCII.openBracket { depth += 1 }
            if byte == ASCII.closeBrace || byte == ASCII.closeBracket { depth -= 1 }
        } while depth > 0
    }
}
#endif
