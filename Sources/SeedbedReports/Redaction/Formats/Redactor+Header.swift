import SeedbedEngine

extension Redactor {
    /// These hold media types, sizes and the names of other headers.
    private static let structural = wordSet(
        """
        content-type content-length content-range content-encoding accept accept-encoding range vary host
        access-control-allow-headers access-control-expose-headers access-control-request-headers
        """)

    func redacted(header: Header) -> String {
        if let result = repeats[header] { return result }
        let result = judged(header)
        repeats.note(result, for: header)
        return result
    }

    private func judged(_ header: Header) -> String {
        let name = header.name.lowercased()
        var field = policy.field(header.name)
        guard field.sensitivity != .kept else { return header.value }
        if field.sensitivity != .forced {
            if Self.structural.contains(name) { return header.value }
            if name == "cookie" { return header.value.pieces(";").map(redacted(cookie:)).joined(separator: ";") }
            if name == "set-cookie" { return redacted(setCookie: header.value) }
            if name == "sec-websocket-protocol" { return redacted(protocols: header.value, in: field) }
            if name.hasSuffix("authorization") { field.sensitivity = .password }
        }
        // Those that trace a request's way are new each time, and give access to nothing.
        let isTrace = VolatileHeaders.contains(header) || name.hasPrefix("sec-") || name.hasPrefix("if-")
        return redacted(header.value, in: isTrace ? field.with(.ordinary) : field, kind: "header")
    }

    /// A browser cannot give a WebSocket headers, so a token travels as a subprotocol, alone or after its name.
    private func redacted(protocols: String, in header: NamedField) -> String {
        var field = header
        field.sensitivity = .ifGenerated
        return protocols.pieces(",").map { item in
            let new = redacted(item.trimmed, in: field, kind: "header")
            field.sensitivity = policy.field(item).sensitivity >= .credential ? .unlessPlain : .ifGenerated
            return new == item.trimmed ? item : item.prefix { $0 == " " } + new
        }.joined(separator: ",")
    }

    private func redacted(setCookie: String) -> String {
        let pieces = setCookie.pieces(";")
        // Some servers and exporters join cookies with a bare comma, after the first one's attributes.
        let attributes = pieces.dropFirst().map { attribute in
            let parts = attribute.pieces(",")
            let further = parts.dropFirst().map { $0.hasBytes("=") ? redacted(cookie: $0) : $0 }
            return ([parts[0]] + further).joined(separator: ",")
        }
        return ([redacted(cookie: pieces[0])] + attributes).joined(separator: ";")
    }

    private func redacted(cookie: String) -> String {
        let (before, after) = cookie.cut(at: "=")
        let value = (after ?? before).trimmed
        var field = policy.field(after == nil ? "" : before.trimmed)
        guard field.sensitivity != .kept, !value.isEmpty, !Placeholder.isOne(value) else { return cookie }
        let prefix = after == nil ? "" : before + "="
        guard pass == .finding else { return prefix + spread(over: value, in: field, kind: "cookie") }

        let plain = String(lossy: percentDecoded(value)).trimmingCharacters(in: ["\""])
        let isSecret =
            field.isSecret(cookie: plain) || ValueShape(plain) == .reference && redacted(document: plain) != plain
        guard isSecret else { return cookie }
        if field.sensitivity > .none { field.sensitivity = max(field.sensitivity, .credential) }
        return prefix + hide(plain, in: field, kind: "cookie")
    }
}
