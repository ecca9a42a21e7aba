import SeedbedHost
import TestSupport
import Testing

struct WireMockSkipTests: ReadsMappings {
    private static let catchAll = #"{"priority": 9, "request": {}, "response": {"body": "other"}}"#

    @Test(arguments: [
        (#""request": {"host": {"equalTo": "a"}}"#, #""host" in its request"#),
        (#""request": {"bodyPatterns": [{"equalToXml": "<a/>"}]}"#, #"the matcher "equalToXml""#),
        (#""request": {"bodyPatterns": [{"matchesJsonPath": "$.a[1:2]"}]}"#, #"the JSON path "$.a[1:2]""#),
        (#""request": {}, "response": {"body": "{{#each request.a}}{{/each}}"}"#, "the template {{#each request.a}}"),
        (#""request": {}, "postServeActions": [{"name": "webhook"}]"#, #""postServeActions" in a mapping"#),
    ])
    func itsRequestsFailWithTheReason(mapping: String, feature: String) throws {
        let stubs = try stubs("{\(mapping)}", Self.catchAll)
        #expect(stubs.warnings == ["m.json, mapping 1: skipped: \(feature) is not supported"])
        for engine in try engines(stubs, skipping: 1) {
            let reason = "m.json, mapping 1 was skipped: \(feature) is not supported"
            #expect(engine.outcome("POST /a?b", body: "1").explanation?.contains(reason) == true)
            #expect(engine.close(reason: "").map(\.isWarning) == [false])
        }
    }

    @Test func theWarningSaysWhatToDo() throws {
        let stubs = try stubs(
            #"{"request": {}}"#, #"{"request": {"urlpath": "/"}}"#,
            #"{"request": {}, "response": {"proxyBaseUrl": "http://127.0.0.1:9"}}"#)
        #expect(
            stubs.warnings == [
                #"m.json, mapping 2: skipped: "urlpath" in its request is not supported; did you mean "urlPath"?"#,
                #"m.json, mapping 3: skipped: proxyBaseUrl is not supported; give the server --proxy, or a stub "network": true"#,
            ])
    }

    @Test(arguments: [
        (
            #""method": "GET", "urlPath": "/a", "queryParameters": {"t": {"before": "now"}, "q": {"equalTo": "1"}}"#,
            ["/a?q=1&t=2"], ["/a?q=2", "/b?q=1", "PUT /a?q=1"]
        ),
        (#""urlpath": "/a""#, ["/a?q"], ["/b"]),
        (#""urlPattern": "/a/b(""#, ["/a/bc?q"], ["/b/b"]),
        (#""url": "a""#, [], ["/a"]),
    ])
    func whatWasUnderstoodOfTheRequestStillCounts(request: String, failing: [String], others: [String]) throws {
        for engine in try engines(stubs(#"{"request": {\#(request)}}"#, Self.catchAll), skipping: 1) {
            for route in failing { #expect(engine.outcome(route).explanation?.contains("was skipped") == true) }
            for route in others { #expect(engine.answer(route) == "200 other", "\(route)") }
        }
    }

    @Test(arguments: [#""priority": 10"#, #""scenarioName": "s", "requiredScenarioState": "on""#])
    func itKeepsItsPriorityAndItsState(keys: String) throws {
        let stubs = try stubs(Self.catchAll, #"{\#(keys), "request": {"port": 1}}"#)
        for engine in try engines(stubs, skipping: 1) { #expect(engine.answer("/") == "200 other") }
    }

    @Test func aFileOfOnlySkippedMappingsIsRefused() {
        #expect(throws: SeedbedError.self) { try stubs(#"{"request": {"port": 1}}"#) }
    }
}
