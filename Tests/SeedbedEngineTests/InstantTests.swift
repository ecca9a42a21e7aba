import SeedbedEngine
import TestSupport
import Testing

struct InstantTests {
    private func now(_ text: String) throws -> String {
        let stub = #"{"request": "/", "response": {"template": true, "text": "{{now}}"}}"#
        return try Engine(file: #"{"now": "\#(text)", "stubs": [\#(stub)]}"#).answer("/")
    }

    @Test(arguments: [
        "2025-02-30T00:00:00Z", "2025-02-29T00:00:00Z", "2100-02-29T00:00:00.5Z", "2025-04-31T09:00:00+02:00",
        "2025-13-01T00:00:00Z", "2025-01-00T00:00:00Z", "2025-01-01T25:00:00Z", "2025-01-01T24:30:00Z",
        "2025-01-01T10:60:00Z", "2025-01-01T10:00:61Z", "2025-01-01T10:00:00+25:00",
    ])
    func aTimeThatDoesNotExistIsRefused(text: String) {
        #expect(thrown { try now(text) }.contains("\"\(text)\" is no"))
    }

    @Test(arguments: [
        ("2024-02-29T23:59:59Z", "2024-02-29T23:59:59Z"), ("2025-03-01T00:30:00.25+01:00", "2025-02-28T23:30:00Z"),
    ])
    func theEdgesOfTheCalendarAreTaken(text: String, utc: String) throws { #expect(try now(text) == "200 " + utc) }
}
