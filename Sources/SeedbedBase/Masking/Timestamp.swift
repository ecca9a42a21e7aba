#if HAS_ENGINE
/// Recognizes the ways in which a request spells an instant.
package enum Timestamp {
    /// Each form's start, in which 0 is any digit and A any letter, and a glob that all times of that form fit.
    private static let forms: KeyValuePairs<String, String> = [
        "0000-00-00T00:00": "*-*-*T*", "0000-00-00 00:00": "*-*-* *", "00000000T000000": "*T*",
        "AAA, 00 AAA 0000 00:00:00": "*, *",
    ]

    /// The length of the time that the bytes start with, and a glob for times of its form.
    package static func prefix(of bytes: ArraySlice<UInt8>) -> (length: Int, glob: String)? {
        guard bytes.count >= 15, let (form, glob) = forms.first(where: { starts(bytes, like: $0.key) }) else {
            return nil
        }
        let rest = bytes.dropFirst(form.utf8.count)
        var length = rest.prefix(20).prefix { $0.isDigit || $0.isOne(of: ":.+-Z") }.count
        if let zone = [" GMT", " UTC", " +0000"].first(where: { rest.dropFirst(length).starts(with: $0.utf8) }) {
            length += zone.utf8.count
        }
        return (form.utf8.count + length, glob)
    }

    /// A glob for times of this one's form, or `nil` unless the whole text is a time.
    package static func glob(for text: String) -> String? {
        guard text.utf8.count < 50, let (length, glob) = prefix(of: ArraySlice(text.utf8)) else { return nil }
        // A query's decoding turns the plus before a zone into a space.
        let rest = text.utf8.dropFirst(length)
        return rest.allSatisfy { $0.isDigit || $0.isOne(of: " :+") } ? glob : nil
    }

    package static func isDate(_ text: String) -> Bool {
        text.utf8.count == 10 && starts(text.utf8, like: "0000-00-00")
    }

    /// The instant of a count of seconds, milliseconds, microseconds or nanoseconds since 1970, from 2001 to 2096.
    package static func date(counting text: String) -> Date? {
        let digits = text.utf8.prefix(while: \.isDigit)
        guard [10, 13, 16, 19].contains(digits.count), Double(text) != nil,
            let seconds = Double(String(lossy: digits.prefix(10))), (1e9..<4e9).contains(seconds)
        else { return nil }
        return Date(timeIntervalSince1970: seconds)
    }

    /// The instant of a count of seconds since 2001, which is how `JSONEncoder` spells a `Date`, from 2016 to 2032.
    package static func date(countingFromReference text: String) -> Date? {
        Double(text).flatMap { (5e8..<1e9).contains($0) ? Date(timeIntervalSinceReferenceDate: $0) : nil }
    }

    private static func starts(_ bytes: some Collection<UInt8>, like form: String) -> Bool {
        bytes.starts(with: form.utf8) { byte, wanted in
            wanted == ASCII.zero ? byte.isDigit : wanted == UInt8(ascii: "A") ? byte.isLetter : byte == wanted
        }
    }
}
#endif
