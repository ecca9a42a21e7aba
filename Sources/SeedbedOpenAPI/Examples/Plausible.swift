import SeedbedEngine

/// Values that suit a `format` or a property's name. Hosts and addresses are those reserved for examples.
struct Plausible {
    /// 2024-01-15T09:30:00Z.
    private static let instant = 1_705_311_000.0

    private let format: String?
    /// The words of the name, in lower case.
    private let words: [String]

    init(name: String, format: String?) {
        var spaced = ""
        for character in name {
            if character.isUppercase && spaced.last?.isLowercase == true { spaced += " " }
            spaced.append(character.isLetter || character.isNumber ? character : " ")
        }
        words = spaced.lowercased().split(separator: " ").map(String.init)
        self.format = format
    }

    /// In `#`'s place stands a number from 1.
    private static let formats = [
        "email": "user#@example.com", "idn-email": "user#@example.com", "uri": "https://example.com/#",
        "url": "https://example.com/#", "iri": "https://example.com/#", "uri-reference": "/example/#",
        "iri-reference": "/example/#", "uri-template": "https://example.com/#/{id}", "hostname": "host#.example.com",
        "idn-hostname": "host#.example.com", "ipv4": "192.0.2.#", "ipv6": "2001:db8::#", "time": "09:30:00Z",
        "duration": "PT#M", "json-pointer": "/example/#", "relative-json-pointer": "0/#", "regex": "^example#$",
        "byte": "ZXhhbXBsZQ==", "password": "example-password-#", "int32": "#", "int64": "#", "uint64": "#",
        "decimal": "#.50",
    ]

    /// The format that a name's last word suggests.
    private static let impliedFormats = [
        "at": "date-time", "timestamp": "date-time", "datetime": "date-time", "created": "date-time",
        "updated": "date-time", "modified": "date-time", "date": "date", "birthday": "date", "email": "email",
        "url": "uri", "uri": "uri", "href": "uri", "link": "uri", "website": "uri", "location": "uri", "uuid": "uuid",
        "guid": "uuid", "host": "hostname", "hostname": "hostname", "domain": "hostname", "ip": "ipv4",
        "password": "password", "price": "decimal", "amount": "decimal",
    ]

    private static let texts = [
        "id": "id-#", "slug": "example-#", "username": "user#", "login": "user#", "key": "key#",
        "token": "example-token-#", "phone": "+1202555010#", "image": "https://example.com/#.png",
        "avatar": "https://example.com/#.png", "photo": "https://example.com/#.png", "version": "#.0.0",
        "zip": "1000#", "color": "#336699", "currency": "USD", "country": "US", "locale": "en-US", "language": "en",
        "timezone": "Europe/London", "city": "London", "etag": "\"#\"",
    ]

    private static let numbers: [String: Double] = [
        "at": instant, "timestamp": instant, "created": instant, "updated": instant, "price": 9.99, "amount": 9.99,
        "latitude": 51.5, "lat": 51.5, "longitude": -0.125, "lng": -0.125, "lon": -0.125, "year": 2024, "age": 30,
        "port": 443, "width": 640, "height": 480, "limit": 20, "offset": 0, "index": 0,
    ]

    var number: Double {
        if format == "unixtime" || format == "unix-time" { return Self.instant }
        return Self.numbers[words.last ?? ""] ?? 1
    }

    func text(variant: Int) -> String {
        let last = words.last ?? ""
        let singular = last.hasSuffix("s") ? String(last.dropLast()) : last
        let format = format ?? Self.impliedFormats[last] ?? Self.impliedFormats[singular] ?? ""
        switch format {
        case "date-time", "date":
            let day = Date(timeIntervalSince1970: Self.instant + Double(variant) * 86_400).formatted(.iso8601)
            return format == "date" ? day.cut(at: "T").before : day
        case "uuid":
            return "00000000-0000-4000-8000-" + String(format: "%012ld", variant + 1)
        default:
            guard let template = Self.formats[format] ?? Self.texts[last] ?? Self.texts[singular] else {
                return (["Example"] + words + (variant > 0 ? [String(variant + 1)] : [])).joined(separator: " ")
            }
            return singular == "color" ? template : template.pieces("#").joined(separator: String(variant + 1))
        }
    }
}
