import SeedbedTesting
import TestSupport

struct RequestBreachTests {
    private static let list = "{type: array, minItems: 2, items: {type: integer}}"
    private static let object = "{type: object, required: [r, g], properties: {r: {type: integer}, g: {type: integer}}}"

    private func api(_ parameter: String) throws -> OpenAPI {
        try spec("openapi: 3.1.0\npaths: {'/{c}': {get: {parameters: [{name: c, required: true, \(parameter)}]}}}")
    }

    @Test(arguments: [
        ("path, style: simple", "/1,2", "/r,1,g,2"), ("path, style: simple, explode: true", "/1,2", "/r=1,g=2"),
        ("path, style: label", "/.1,2", "/.r,1,g,2"), ("path, style: label, explode: true", "/.1.2", "/.r=1.g=2"),
        ("path, style: matrix", "/;c=1,2", "/;c=r,1,g,2"),
        ("path, style: matrix, explode: true", "/;c=1;c=2", "/;r=1;g=2"),
        ("query", "/a?c=1&c=2", "/a?r=1&g=2"), ("query, explode: false", "/a?c=1,2", "/a?c=r,1,g,2"),
        ("query, style: spaceDelimited", "/a?c=1%202", "/a?c=r%201%20g%202"),
        ("query, style: pipeDelimited", "/a?c=1%7C2", "/a?c=r%7C1%7Cg%7C2"),
        ("query, style: deepObject, explode: true", "/a?c[0]=1&c[1]=2", "/a?c%5Br%5D=1&c%5Bg%5D=2"),
    ])
    func readsEachStyle(place: String, list: String, object: String) throws {
        for (schema, url) in [(Self.list, list), (Self.object, object)] {
            let api = try api("in: \(place), schema: \(schema)")
            #expect(api.breaches(url) == [])
            let wrong = try #require(api.breaches(url.dropLast() + "x"))
            #expect(wrong.map { $0.hasSuffix(": a string, the spec wants an integer") } == [true])
        }
    }

    @Test(arguments: [
        ("in: query, schema: {type: integer}", "/a", "request query item c: missing, the spec requires it"),
        ("in: query, schema: {type: boolean}", "/a?c=1", "request query item c: a string, the spec wants a Boolean"),
        (
            "in: query, schema: {type: string}", "/a?c=1&c=2",
            "request query item c: given 2 times, the spec wants it once"
        ),
        (
            "in: query, schema: {items: {type: integer}}", "/a?c=1,2",
            "request query item c[0]: a string, the spec wants an integer"
        ),
        (
            "in: query, explode: false, schema: \(list)", "/a?c=1&c=2",
            #"request query item c: given 2 times, the spec wants it once, with "," between its items"#
        ),
        (
            "in: query, content: {application/json: {schema: {required: [k]}}}", "/a?c=%7B%7D",
            "request query item c.k: missing, the spec requires it"
        ),
        (
            "in: path, style: label, schema: {}", "/a",
            #"request path parameter c: no "." in front, the spec wants the style label"#
        ),
        ("in: header, schema: {}", "/a", "request header c: missing, the spec requires it"),
    ])
    func namesABadParameter(parameter: String, url: String, breach: String) throws {
        #expect(try api(parameter).breaches(url) == [breach])
    }

    @Test func readsHeadersAndCookies() throws {
        #expect(try api("in: header, schema: \(Self.list)").breaches("/a", headers: ["C": "1, 2"]) == [])
        let cookie = try api("in: cookie, schema: {type: integer, maximum: 1}")
        #expect(
            cookie.breaches("/a", headers: ["Cookie": "b=x; c=2"]) == [
                "request cookie c: •••, the spec wants at most 1"
            ])
    }

    @Test(arguments: [
        ("application/json; charset=utf-8", #"{"title":"Hi","secret":"s"}"#, []),
        ("application/json", "", ["request body: missing, the spec requires application/json"]),
        ("text/plain", "{}", ["request body: text/plain, the spec wants application/json"]),
        ("application/json", #"{"title":1}"#, ["request body $.title: a number, the spec wants a string"]),
        ("application/json", #"{"title":"","id":1}"#, ["request body $.id: present, but the spec marks it readOnly"]),
        ("application/json", "{a}", [#"request body: not JSON:1:2: expected a key in double quotes, found "a""#]),
    ])
    func checksAJSONBody(type: String, body: String, breaches: [String]) throws {
        #expect(
            try spec(blog).breaches("POST https://api.test/v1/posts", headers: ["Content-Type": type], body: body)
                == breaches)
    }

    @Test func checksAForm() throws {
        let schema =
            "{schema: {required: [n], properties: {n: {type: integer}, ids: \(Self.list), c: \(Self.object), f: {format: binary}}}}"
        let api = try spec(
            "openapi: 3.1.0\npaths: {/a: {post: {requestBody: {content: {\(MediaType.form): \(schema), multipart/form-data: \(schema)}}}}}"
        )
        func form(_ body: String) -> [String]? {
            api.breaches("POST /a", headers: ["Content-Type": MediaType.form], body: body)
        }
        #expect(form("n=1&ids=1&ids=2&c[r]=1&c[g]=2&other=x") == [])
        #expect(form("n=one") == ["request body $.n: a string, the spec wants an integer"])

        let parts = [#"name="c""#: #"{"r":1,"g":2}"#, #"name="f"; filename="f""#: "1"].map {
            "--b\r\nContent-Disposition: form-data; \($0)\r\n\r\n\($1)\r\n"
        }
        let found = api.breaches(
            "POST /a", headers: ["Content-Type": "multipart/form-data; boundary=b"], body: parts.joined() + "--b--")
        #expect(found == ["request body $.n: missing, the spec requires it"])
    }
}
