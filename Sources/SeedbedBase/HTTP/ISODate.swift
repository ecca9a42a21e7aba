#if HAS_ENGINE
// The one reader of ISO 8601 dates, for stub files, seeds, journals, HAR files and schemas.
extension Date {
    /// Reads a time with a zone, such as `2025-01-31T09:41:00Z` or `2025-01-31 10:41:00.5+01:00`.
    package init(instant text: String) throws {
        // RFC 3339 allows a space in place of the "T".
        let standard = text.trimmed.pieces(" ").joined(separator: "T")
        let style = ISO8601FormatStyle(timeZoneSeparator: .colon, includingFractionalSeconds: text.hasBytes("."))
        guard let date = try? style.parse(standard) else {
            throw SeedbedError.invalid("\(quoted(text)) is no time with a zone; write one like 2025-01-31T09:41:00Z")
        }
        // The style carries a field that is too large into the next, so it takes 30 February for a day in March.
        let fields = standard.utf8.split { !$0.isDigit }.prefix(6).compactMap { Int(String(lossy: $0)) }
        guard fields.count == 6, Self.isInCalendar(year: fields[0], month: fields[1], day: fields[2]),
            Self.isOnClock(hour: fields[3], minute: fields[4], second: fields[5])
        else {
            throw SeedbedError.invalid("\(quoted(text)) is not in the calendar; check its month, day and time of day")
        }
        self = date
    }

    /// Midnight in UTC of the day that the text starts with, such as `2025-01-31`, or `nil` if there is no such day.
    package init?(iso8601Day text: String) {
        guard let midnight = try? Date(instant: String(text.prefix(10)) + "T00:00:00Z") else { return nil }
        self = midnight
    }

    /// The time in UTC, to the nearest millisecond.
    package var iso8601Text: String {
        // The style cuts a fraction off, so half a millisecond makes it round.
        ISO8601FormatStyle(includingFractionalSeconds: true).format(self + 0.0005)
    }

    private static func isInCalendar(year: Int, month: Int, day: Int) -> Bool {
        // Foundation's calendar is Julian before 1582, and ISO 8601's is not. Leap years repeat every 400 years.
        DateComponents(year: 2000 + year % 400, month: month, day: day)
            .isValidDate(in: Calendar(identifier: .gregorian))
    }

    private static func isOnClock(hour: Int, minute: Int, second: Int) -> Bool {
        let isEndOfDay = hour == 24 && minute == 0 && second == 0
        let isLeapSecond = minute == 59 && second == 60
        return isEndOfDay || hour < 24 && minute < 60 && (second < 60 || isLeapSecond)
    }
}
#endif
