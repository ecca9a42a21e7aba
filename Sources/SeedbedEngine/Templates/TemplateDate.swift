#if HAS_ENGINE
extension Stubs {
    /// The same stubs, with `{{now}}` standing for `date` in every template of their network.
    public func fixingNow(at date: Date) -> Stubs {
        var copy = self
        copy.now = date
        return copy
    }
}

/// `{{now}}` with its `offset`, `offsetZone`, `format` and `timezone`. The calendar is Gregorian and the names are English.
struct TemplateDate: Hashable {
    private static let units: [String: (component: Calendar.Component, inThousandYears: Int)] = [
        "second": (.second, 2_000_000_000), "minute": (.minute, 500_000_000), "hour": (.hour, 8_000_000),
        "day": (.day, 365_000), "week": (.weekOfYear, 52_000), "month": (.month, 12_000), "year": (.year, 1000),
    ]
    /// Making a formatter takes far longer than a request.
    private static let formatters = Locked<[[String]: DateFormatter]>([:])

    private var amount = 0
    private var unit = Calendar.Component.second
    private let format: String
    private let zone: TimeZone
    /// The zone in whose days and months the offset is counted.
    private let offsetZone: TimeZone

    /// Takes its options out of `options`.
    init(_ options: inout [String: String]) throws {
        format = options.removeValue(forKey: "format") ?? "yyyy-MM-dd'T'HH:mm:ssXXXXX"
        let letters = format.pieces("'").enumerated().flatMap { $0 % 2 == 0 ? Array($1.utf8) : [] }.filter(\.isLetter)
        guard
            format.hasSuffix("seconds") && ["", "milli"].contains(format.dropLast(7))
                || !letters.isEmpty && letters.allSatisfy({ $0.isOne(of: "GyYuQqMLwWdDFEecahHkKmsSAzZOvVXx") })
        else {
            throw SeedbedError.invalid(
                "\(quoted(format)) is no date format; write seconds, milliseconds, or one like yyyy-MM-dd'T'HH:mm")
        }
        zone = try options.removeValue(forKey: "timezone").map(Self.zone(named:)) ?? .gmt
        offsetZone = try options.removeValue(forKey: "offsetZone").map(Self.zone(named:)) ?? zone
        guard let offset = options.removeValue(forKey: "offset") else { return }
        let (number, rest) = offset.trimmed.lowercased().cut(at: " ")
        guard let name = rest?.trimmed, let known = Self.units[name.hasSuffix("s") ? String(name.dropLast()) : name],
            let amount = Int(number), amount.magnitude <= known.inThousandYears
        else {
            throw SeedbedError.invalid("\(quoted(offset)) is no offset; write one like -3 days, in seconds to years")
        }
        (self.amount, unit) = (amount, known.component)
    }

    private static func zone(named name: String) throws -> TimeZone {
        guard let zone = TimeZone(identifier: name) else {
            throw SeedbedError.invalid("\(quoted(name)) is no time zone; write one like Europe/Berlin or GMT+2")
        }
        return zone
    }

    func value(at now: Date) -> JSON {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = offsetZone
        let date = amount == 0 ? now : calendar.date(byAdding: unit, value: amount, to: now) ?? now
        let milliseconds = Int(exactly: (date.timeIntervalSince1970 * 1000).rounded()) ?? 0
        if format.hasSuffix("seconds") { return .integer(format == "seconds" ? milliseconds / 1000 : milliseconds) }
        return Self.formatters.withLock { formatters in
            let formatter = formatters[[format, zone.identifier]] ?? DateFormatter()
            if formatters.updateValue(formatter, forKey: [format, zone.identifier]) == nil {
                formatter.locale = Locale(identifier: "en_US_POSIX")
                (formatter.timeZone, formatter.dateFormat) = (zone, format)
            }
            return .string(formatter.string(from: date))
        }
    }
}
#endif
