import SeedbedTesting
import TestSupport

/// Each test's traffic is held to its spec, so a breach fails it.
@Suite(.serialized)
struct RememberTests {
    private static let head = "openapi: 3.0.3\nservers: [{url: 'http://127.0.0.1:9/v1'}]\n"

    private func withSpec(_ text: String, _ body: (OpenAPI) async throws -> Void) async throws {
        let spec = try OpenAPI(data: Data((Self.head + text).utf8), path: "api.yaml")
        var stubs = try Stubs(openAPI: spec, remember: true)
        stubs.warnings = []
        try await withStubs(stubs) { _ in try await body(spec) }
    }

    private func ask(_ method: String, _ path: String, _ body: String? = nil, type: String = MediaType.json) async -> (
        status: String, json: JSON
    ) {
        let url = path.hasPrefix("/") ? "http://127.0.0.1:9/v1" + path : path
        let (status, text) = await Config.urlSession.fetch(
            "\(method) \(url)", body: body, headers: ["Content-Type": type]
        ).cut(at: " ")
        return (status, JSON(parsing: Data((text ?? "").utf8)) ?? .null)
    }

    private static let pets = """
        paths:
          /pets:
            get:
              parameters: [{name: limit, in: query, schema: {type: integer}}, {name: page, in: query, schema: {type: integer}},
                           {name: name, in: query, schema: {type: string}}]
              responses: {200: {content: {application/json: {schema: {required: [pets], properties: {
                pets: {type: array, items: {$ref: '#/components/schemas/Pet'}}, total: {type: integer}, next: {type: string}}}}}}}
            post:
              requestBody: {content: {application/json: {schema: {properties: {
                name: {type: string}, home: {type: string}, pin: {type: string, writeOnly: true}}}}}}
              responses: {202: {$ref: '#/components/responses/Pet'}}
          /pets/lost: {get: {responses: {200: {content: {application/json: {example: [lost]}}}}}}
          /pets/{petId}:
            parameters: [{name: petId, in: path, required: true, schema: {type: integer}}]
            get:
              responses:
                200: {$ref: '#/components/responses/Pet'}
                404: {content: {application/problem+json: {example: {title: Gone}}}}
            delete: {responses: {200: {description: Done}}}
        components:
          responses:
            Pet: {content: {application/json: {schema: {required: [pet], properties: {pet: {$ref: '#/components/schemas/Pet'}}}}}}
          schemas:
            Pet:
              required: [id, name, age, home]
              properties: {id: {type: integer}, name: {type: string}, age: {type: integer}, home: {properties: {city: {type: string}}}}
        """

    @Test func whatIsCreatedIsReadListedAndDeleted() async throws {
        try await withSpec(Self.pets) { _ in
            let first = await ask("GET", "/pets").json["pets"]?.elements ?? []
            #expect(Set(first.compactMap { $0["name"]?.string }).count == 3)
            let created = await ask("POST", "/pets", #"{"name": "Rex", "home": "oslo", "pin": "1234", "age": "old"}"#)
            #expect(created.status == "202")
            #expect(created.json.compactText() == #"{"pet":{"id":4,"name":"Rex","age":30,"home":{"city":"London"}}}"#)
            #expect(await ask("GET", "/pets/4").json == created.json)
            #expect(await ask("GET", "/pets?name=Rex&other=1").json["total"] == .integer(1))
            let next = try #require(await ask("GET", "/pets?limit=3").json["next"]?.string)
            #expect(
                await ask("GET", next).json
                    == .fields(["pets": created.json["pet"].map { .array([$0]) }, "total": .integer(4)]))
            #expect(await ask("DELETE", "/pets/4").status == "200")
            #expect(await ask("GET", "/pets/4").json.compactText() == #"{"title":"Gone"}"#)
            #expect(await ask("DELETE", "/pets/4").status == "404")
            #expect(await ask("GET", "/pets/lost").json == .array([.string("lost")]))
        }
    }

    @Test(arguments: [
        ("page, in: query, schema: {type: integer, default: 0}", "page=1", "3"),
        ("page, in: query, schema: {type: integer, minimum: 0}", "page=0", "1 2"),
        ("starting_after, in: query, schema: {type: string}", "starting_after=1", "2 3"),
        ("max_id, in: query, schema: {type: string}", "max_id=3", "2 1"),
    ])
    func pagesStartWhereTheSpecSays(parameter: String, query: String, ids: String) async throws {
        let spec = Self.pets.replacingOccurrences(of: "page, in: query, schema: {type: integer}", with: parameter)
        try await withSpec(spec) { _ in
            let pets = await ask("GET", "/pets?limit=2&" + query).json["pets"]?.elements ?? []
            #expect(pets.compactMap { $0["id"]?.scalarText }.joined(separator: " ") == ids)
        }
    }

    @Test func theSummaryNamesWhatStaysFixed() throws {
        let spec = try OpenAPI(data: Data((Self.head + Self.pets).utf8), path: "api.yaml")
        let summary = "api.yaml: 4 operations in 1 collection, and 1 with a fixed answer:\n  GET /pets/lost"
        #expect(try Stubs(openAPI: spec, remember: true).warnings == [summary])
        #expect(try Stubs(openAPI: spec, remember: false).collections.isEmpty)
    }

    @Test func aNestedEnvelopeUnderAParent() async throws {
        let type = "application/vnd.api+json"
        let spec = """
            paths:
              /blogs/{blog}/notes:
                parameters: [{name: blog, in: path, required: true, schema: {type: string}}]
                get: {responses: {200: {content: {\(type): {schema: {properties: {data: {type: array, items: {$ref: '#/Note'}}}}}}}}}
                post: {requestBody: {$ref: '#/One'}, responses: {201: {$ref: '#/One'}}}
              /notes/{slug}:
                parameters: [{name: slug, in: path, required: true, schema: {type: string}}]
                get: {responses: {200: {$ref: '#/One'}}}
                patch: {requestBody: {$ref: '#/One'}, responses: {200: {$ref: '#/One'}}}
            One: {content: {\(type): {schema: {properties: {data: {$ref: '#/Note'}}}}}}
            Note:
              additionalProperties: false
              properties:
                slug: {type: string}
                blog: {type: string, pattern: '^B[0-9]$'}
                attributes: {properties: {text: {type: string, nullable: true}, done: {type: boolean}}}
            """
        try await withSpec(spec) { _ in
            let created = await ask("POST", "/blogs/a/notes", #"{"data": {"attributes": {"text": "Hi"}}}"#, type: type)
                .json
            #expect(created[path: "data.attributes"]?.compactText() == #"{"text":"Hi","done":false}"#)
            let slug = try #require(created[path: "data.slug"]?.string)
            let changed = await ask("PATCH", "/notes/" + slug, #"{"data": {"attributes": {"text": null}}}"#, type: type)
                .json
            #expect(changed[path: "data.attributes"]?.compactText() == #"{"text":null,"done":false}"#)
            #expect(await ask("GET", "/blogs/a/notes").json["data"]?.elements?.count == 4)
            #expect(await ask("GET", "/blogs/b/notes").json["data"]?.elements?.count == 3)
        }
    }

    @Test func aFormAndAnIDWithAPattern() async throws {
        let spec = """
            paths:
              /Calls.json:
                post:
                  requestBody: {content: {application/x-www-form-urlencoded: {schema: {properties: {FriendlyName: {type: string}}}}}}
                  responses: {201: {$ref: '#/Call'}}
              /Calls/{Sid}.json:
                get: {parameters: [{name: Sid, in: path, required: true, schema: {$ref: '#/Sid'}}], responses: {200: {$ref: '#/Call'}}}
            Sid: {type: string, pattern: '^CA[a-f0-9]{8}$'}
            Call: {content: {application/json: {schema: {properties: {sid: {$ref: '#/Sid'}, friendly_name: {type: string}}}}}}
            """
        try await withSpec(spec) { _ in
            let sid = try #require(
                await ask("POST", "/Calls.json", "FriendlyName=Ann+B", type: MediaType.form).json["sid"]?.string)
            #expect(await ask("GET", "/Calls/\(sid).json").json["friendly_name"] == .string("Ann B"))
        }
    }
}
