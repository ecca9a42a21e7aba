import SeedbedEngine

/// The values of `format` that an app's decoder depends on. Any other format admits every value.
enum Format {
    /// Dates and times are those of RFC 3339, section 5.6.
    private static let date = #"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"#
    private static let clock = #"([01]\d|2[0-3]):[0-5]\d"#
    private static let time = clock + #":([0-5]\d|60)(\.\d+)?([Zz]|[+-]"# + clock + ")"
    private static let duration = #"P(?=.)(\d+Y)?(\d+M)?(\d+W)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?"#
    private static let email = #"[^@\s]+@[^@\s]+"#
    private static let url = #"[A-Za-z][A-Za-z0-9+.-]*:\S*"#
    private static let label = "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
    private static let octet = #"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"#

    private static let patterns: [String: Pattern] = [
        "date": date, "time": time, "date-time": "\(date)[Tt]\(time)", "duration": duration,
        "uuid": "[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}", "email": email, "idn-email": email,
        "uri": url, "url": url, "iri": url, "uri-reference": #"\S*"#, "iri-reference": #"\S*"#,
        "hostname": #"\#(label)(\.\#(label))*\.?"#, "ipv4": #"\#(octet)(\.\#(octet)){3}"#,
        "decimal": #"[+-]?\d+(\.\d+)?([Ee][+-]?\d+)?"#,
    ].compactMapValues { (text: String) in Pattern("^\(text)$") }

    private static let integers: [String: ClosedRange<Int64>] = [
        "int8": -128...127, "int16": -32_768...32_767, "int32": -2_147_483_648...2_147_483_647,
        "int64": Int64.min...Int64.max, "uint8": 0...255, "uint16": 0...65_535, "uint32": 0...4_294_967_295,
    ]

    /// It throws if a text is too long to tell.
    static func admits(_ value: JSON, as format: String) throws -> Bool {
        if let text = value.string { return try admits(text: text, as: format) }
        return value.number.map { admits(number: $0, as: format) } ?? true
    }

    private static func admits(text: String, as format: String) throws -> Bool {
        if let pattern = patterns[format], try !pattern.matches(text) { return false }
        switch format {
        case "date", "date-time": return Date(iso8601Day: text) != nil
        case "byte": return Data(base64Encoded: text) != nil
        // Many APIs send these as text, since JavaScript's numbers are too small.
        case "int32": return Int32(text) != nil
        case "int64": return Int64(text) != nil
        case "uint64": return UInt64(text) != nil
        case "ipv6":
            var address = in6_addr()
            return inet_pton(AF_INET6, text, &address) == 1
        default: return true
        }
    }

    private static func admits(number: Number, as format: String) -> Bool {
        if let range = integers[format] { return number.integer.map { range.contains($0) } ?? false }
        switch format {
        case "uint64": return UInt64(number.description) != nil || number.integer.map { $0 >= 0 } == true
        case "float": return Float(number.value).isFinite
        case "double": return number.value.isFinite
        default: return true
        }
    }
}
