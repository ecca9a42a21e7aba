import SeedbedCore

/// The values of `format` that an app's decoder depends on. JSON Schema makes a format advice, so a misfit only warns.
enum Format {
    private static let date = #"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"#
    private static let time = #"([01]\d|2[0-3]):[0-5]\d:[0-6]\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)"#
    private static let patterns = [
        "date": date, "time": time, "date-time": date + "[Tt]" + time, "email": #"[^@\s]+@[^@\s]+"#,
        "uuid": "[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}", "uri": #"[A-Za-z][A-Za-z0-9+.-]*:\S*"#,
        "ipv4": #"\d{1,3}(\.\d{1,3}){3}"#, "byte": "[A-Za-z0-9+/_-]*={0,2}",
    ].compactMapValues { Pattern("^\($0)$") }

    static func admits(_ value: JSON, as format: String) -> Bool {
        if let text = value.string { return (try? patterns[format]?.matches(text)) ?? true }
        guard let number = value.number else { return true }
        switch format {
        case "int32": return number.integer.flatMap { Int32(exactly: $0) } != nil
        case "int64": return number.integer != nil
        default: return true
        }
    }
}
