import SeedbedHost
import TestSupport
import Testing

struct OtherFormatTests {
    private func input(_ text: String) -> StubInput { StubInput(text: Data(text.utf8), name: "f") }

    @Test func aCassetteReplaysAndIsRedactedOnImport() throws {
        let cassette = input(
            #"""
            {"name": "c", "interactions": [
              {"request": {"method": "GET", "url": "https://a.test/"}, "response": {"status": 200, "body": "aGk="}},
              {"request": {"method": "GET", "url": "https://a.test/"},
               "response": {"status": 201, "headers": {"Content-Type": "text/plain"}, "body": "aGk="}},
              {"request": {"method": "POST", "url": "https://a.test/in", "headers": {"Content-Type": "application/json"}, "body": {"user": "ann"}},
               "response": {"status": 200, "headers": {"Content-Type": "application/json"}, "body": {"access_token": "s3cr3tv4lu3"}}},
              {"request": {"method": "GET", "url": "https://a.test/lost"}}]}
            """#)
        let stubs = try cassette.stubs()
        #expect(stubs.warnings == ["f: interaction 4 (GET https://a.test/lost): skipped: it has no status"])
        let engine = try Engine(stubs)
        #expect([engine.answer("https://a.test/"), engine.answer("https://a.test/")] == ["200 hi", "201 aGk="])
        #expect(
            engine.answer("POST https://a.test/in", body: #"{"user":"ann"}"#) == #"200 {"access_token":"s3cr3tv4lu3"}"#)
        let scratch = try Scratch()
        var capture = try #require(try cassette.capture(on: []))
        _ = try RecordingFile(scratch["out.json"], ifExists: .fail).save(&capture, from: "f", redaction: Redaction())
        let written = try scratch.read("out.json")
        #expect(written.contains("access_token") && !written.contains("s3cr3tv4lu3"))
    }

    @Test(arguments: [
        (#"{"info": {"_postman_id": "1"}, "item": []}"#, "a Postman collection"),
        (#"{"uuid": "1", "lastMigration": 32, "routes": []}"#, "a Mockoon environment"),
        ("---\r\nhttp_interactions:\r\n- request:", "a VCR cassette"), ("interactions:\n- request:", "a VCR cassette"),
        (#"{"version": 1, "interactions": [{"request": {"uri": "/"}}]}"#, "a VCR cassette"),
    ])
    func anotherToolsFileIsRefusedByName(text: String, name: String) {
        #expect(thrown { try input(text).stubs() }.hasPrefix("f is \(name), which Seedbed does not read. "))
    }

    @Test func swaggerAnswersAndChecksRequests() throws {
        let text = """
            swagger: '2.0'
            host: a.test
            basePath: /v1
            schemes: [https]
            parameters: {Ids: {name: ids, in: query, type: array, items: {type: integer}}}
            responses: {Pet: {description: A pet, schema: {$ref: '#/definitions/Pet'}}}
            paths:
              /pets:
                parameters: [$ref: '#/parameters/Ids']
                get: {responses: {200: {examples: {text/plain: all}}}}
                put:
                  parameters: [{name: age, in: formData, type: integer, required: true}]
                  responses: {204: {description: Done}}
                post:
                  parameters: [{name: pet, in: body, required: true, schema: {$ref: '#/definitions/Pet'}}]
                  responses: {201: {$ref: '#/responses/Pet'}}
            definitions:
              Pet: {required: [name], properties: {name: {type: string, example: Rex, x-nullable: true}}}
            """
        let stubs = try input(text).stubs()
        let (engine, url) = (try Engine(stubs), "https://a.test/v1/pets")
        #expect(stubs.warnings == [])
        #expect(
            ["GET", "PUT", "POST"].map { engine.answer("\($0) \(url)") } == ["200 all", "204", #"201 {"name":"Rex"}"#])
        let contract = try OpenAPI(data: Data(text.utf8), path: "f").contract
        func isValid(_ method: String, _ query: String = "", body: String = "") -> Bool {
            let headers = body.isEmpty ? [:] : ["Content-Type": method == "PUT" ? MediaType.form : MediaType.json]
            let request = StubRequest(method: method, url: url + query, headers: headers, body: Data(body.utf8))
            return contract.breaches(in: JournalEntry(request), answeredBy: nil, ignoresOrigin: false) == []
        }
        #expect(isValid("GET", "?ids=1,2") && !isValid("GET", "?ids=1,x"))
        #expect(isValid("PUT", body: "age=1") && !isValid("PUT", body: "age=x"))
        #expect(isValid("POST", body: #"{"name":null}"#) && !isValid("POST", body: "{}"))
    }
}
