#if HAS_ENGINE
/// Dates in headers, by RFC 9110, section 5.6.7.
package enum HTTPDate {
    package static let formatter: DateFormatter = {
        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        formatter.timeZone = TimeZone(secondsFromGMT: 0)
        formatter.dateFormat = "EEE, dd MMM yyyy HH:mm:ss 'GMT'"
        return formatter
    }()

    private static let latest = Locked((second: 0, text: ""))

    /// Formatting is slow, so the responses of one second share a text.
    package static var now: String {
        latest.withLock { latest in
            let date = Date()
            let second = Int(date.timeIntervalSince1970)
            if second != latest.second { latest = (second, formatter.string(from: date)) }
            return latest.text
        }
    }
}
#endif
