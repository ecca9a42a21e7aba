#if HAS_ENGINE
/// One header line. A list of them keeps repeated names, such as `Set-Cookie`, apart.
package struct Header: Sendable, Hashable, Codable {
    package var name: String
    package var value: String

    package init(_ name: String, _ value: String) {
        self.name = name
        self.value = value
    }

    package func isNamed(_ other: String) -> Bool { name.equalsIgnoringCase(other) }

    /// Checks the line against RFC 9110, section 5.
    package func validate() throws {
        guard name.isToken else {
            throw SeedbedError.invalid("\(quoted(name)) is not a header name; use letters, digits and \"-\"")
        }
        guard !value.utf8.contains(where: { $0.isControl && $0 != ASCII.tab }) else {
            throw SeedbedError.invalid(
                "the header \(name) holds a line break or a control character; give each value on its own")
        }
    }

    /// The cookies in a `Set-Cookie` value that Foundation or an exporter joined with commas or line breaks.
    package static func splitCookies(_ value: String) -> [String] {
        var cookies: [String] = []
        for line in value.pieces("\n") {
            var isInQuotes = false
            for (index, piece) in line.pieces(",").enumerated() {
                // After the comma in "Expires=Wed, 21 Oct …" comes no "name=".
                let (name, rest) = piece.cut(at: "=")
                if index == 0 || !isInQuotes && rest != nil && piece.hasPrefix(" ") && name.trimmed.isToken {
                    cookies.append(piece)
                    isInQuotes = rest?.hasPrefix("\"") == true && piece.pieces("\"").count == 2
                } else {
                    cookies[cookies.count - 1] += "," + piece
                    isInQuotes = isInQuotes && !piece.hasBytes("\"")
                }
            }
        }
        return cookies.map(\.trimmed).filter { !$0.isEmpty }
    }
}

extension [Header] {
    package func value(_ name: String) -> String? { first { $0.isNamed(name) }?.value }

    /// With a header for each cookie of a joined `Set-Cookie`.
    package var splittingCookies: [Header] {
        flatMap { header in
            header.isNamed("Set-Cookie") ? Header.splitCookies(header.value).map { Header(header.name, $0) } : [header]
        }
    }

    /// One value for each name, repeats joined as Foundation joins them.
    package var joined: [String: String] {
        // A response usually has just a type and a length.
        if count == 2 && !self[0].isNamed(self[1].name) {
            return [self[0].name: self[0].value, self[1].name: self[1].value]
        }
        var fields = [String: String](minimumCapacity: count)
        var spellings = [String: String](minimumCapacity: count)
        for header in self {
            let lowered = header.name.lowercased()
            if let name = spellings[lowered] {
                fields[name, default: ""] += (lowered == "cookie" ? "; " : ", ") + header.value
            } else {
                spellings[lowered] = header.name
                fields[header.name] = header.value
            }
        }
        return fields
    }
}
#endif
