#if HAS_ENGINE
/// One `Set-Cookie` value, read by RFC 6265, section 5.2. Foundation's parser on Linux ignores `Max-Age`.
package struct SetCookie: Sendable {
    package let name: String
    package let value: String
    package private(set) var expiry: Date?
    /// In lower case, without a leading dot.
    package private(set) var domain: String?
    package private(set) var path: String?
    package private(set) var isSecure = false
    package private(set) var isHTTPOnly = false

    package init?(_ header: String, now: Date) {
        let parts = header.pieces(";").map { $0.cut(at: "=") }
        guard let value = parts[0].after, !parts[0].before.trimmed.isEmpty else { return nil }
        name = parts[0].before.trimmed
        self.value = value.trimmed
        var maxAge: Date?
        for (key, text) in parts.dropFirst() {
            let text = text?.trimmed ?? ""
            switch key.trimmed.lowercased() {
            case "expires": expiry = Self.date(text) ?? expiry
            case "max-age": maxAge = Int64(text).map { now + Double($0) } ?? maxAge
            case "domain" where !text.isEmpty: domain = String(text.lowercased().drop { $0 == "." })
            case "path": path = text.hasPrefix("/") ? text : nil
            case "secure": isSecure = true
            case "httponly": isHTTPOnly = true
            default: break
            }
        }
        expiry = maxAge ?? expiry
    }

    /// Reads a date by RFC 6265, section 5.1.1, which takes every form that HTTP has used.
    package static func date(_ text: String) -> Date? {
        let months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
        var (seconds, day, month, year): (Int?, Int?, Int?, Int?)
        for token in text.lowercased().split(whereSeparator: { !$0.isLetter && !$0.isNumber && $0 != ":" }) {
            let clock = token.split(separator: ":").compactMap { UInt8($0) }.map(Int.init)
            if seconds == nil, clock.count == 3 {
                seconds = clock[0] * 3600 + clock[1] * 60 + clock[2]
            } else if day == nil, token.count <= 2, let number = Int(token) {
                day = number
            } else if month == nil, let index = months.firstIndex(where: token.hasPrefix) {
                month = index + 1
            } else if year == nil, let number = Int(token) {
                year = number < 70 ? number + 2000 : number < 100 ? number + 1900 : number
            }
        }
        guard let seconds, let day, let month, let year else { return nil }
        return date(year: year, month: month, day: day, seconds: seconds)
    }

    /// A date in UTC.
    private static func date(year: Int, month: Int, day: Int, seconds: Int) -> Date? {
        guard (1601...9999).contains(year), (1...12).contains(month), (1...31).contains(day) else { return nil }
        var time = tm()
        time.tm_year = Int32(year - 1900)
        time.tm_mon = Int32(month - 1)
        time.tm_mday = Int32(day)
        return Date(timeIntervalSince1970: Double(timegm(&time)) + Double(seconds))
    }
}
#endif
