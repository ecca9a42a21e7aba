import SeedbedTesting
import TestSupport

/// In each text, `§` is a generated value that must go, and all else must stay.
struct FormatRedactionTests {
    private static let secret = "u7Kd93mQx2Lb"

    private func redacted(_ body: String, type: String, redaction: Redaction = Redaction(), url: String = "/") -> (
        url: String, body: String
    ) {
        let reply = Reply(body: Data(body.utf8), mediaType: type)
        var exchanges = [Exchange(StubRequest(method: "GET", url: url), reply, number: 1, date: Date())]
        Redactor(redaction).redact(&exchanges)
        return (exchanges[0].request.url, String(lossy: exchanges[0].reply.body))
    }

    private func filled(_ text: String, with value: String = secret) -> String {
        text.replacingOccurrences(of: "§", with: value)
    }

    @Test(arguments: [
        ("json", #"{"value":"§","name":"DB_PASSWORD"}"#), ("json", #"[["Authorization","Bearer §"],["Accept","a"]]"#),
        ("json", #"{"a":"{\"b\":\"{\\\"token\\\":\\\"§\\\"}\"}"}"#), ("json", #"{"password":{"old":"§","min":8}}"#),
        ("json", #"{"session":{"id":"§","user":{"id":"k2Lq83nWz5Tc"}}}"#), ("json", #"{"next":"/a?b=%2Fc%3Fsid%3D§"}"#),
        ("json", #"{"keys":[{"d":"§","kty":"EC","x":"k2Lq83nWz5Tc"}]}"#), ("json", #"{"auth":{"v":"§"},"a":[1,"#),
        ("json", #"{"message":"rejected Bearer § today"}"#), ("x-ndjson", "{\"a\":1}\n{\"api_key\":\"§\"}\n"),
        ("html", #"<meta content='§' name=csrf-token><code>k2Lq83nWz5Tc</code>"#),
        ("html", #"<label id="password">Pass</label><input value="§" type="password"><a href="/a?x=1&amp;code=§">"#),
        ("html", #"<div data-props="{&quot;token&quot;:&quot;§&quot;}"><script>c = {apiKey: "§"}; key=1</script>"#),
        ("xml", #"<w:Password T="x">§</w:Password><key><![CDATA[§]]></key><add key="secret" value="§"/>"#),
        ("xml", "<dict>\n<key>token</key>\n<string>§</string>\n<key>id</key><string>k2Lq83nWz5Tc</string></dict>"),
        ("xml", "<P><Name>db_password</Name><Value>§</Value></P><Key>a/b.txt</Key>"),
        ("yaml", "db:\r\n  password: § # mine\r\n  host: a\r\ntokens:\r\n- §\r\nsecret: |\r\n  §\r\nb: c"),
        ("yaml", "env:\n  - name: API_KEY\n    value: '§'\n  - name: APP_VERSION\n    value: k2Lq83nWz5Tc\n"),
        ("event-stream", "event: token\ndata: Hello\n\ndata:{\"credentials\":{\"value\":\"§\"}}\n\n"),
        ("plain", "Authorization: Bearer §\nexport DB_PASS=§\nToken: it has run out\na=1&token=§&b=2"),
        ("javascript", #"f({"access_token":"§"}, {key:"x"}, a ? "password" : "text");key=1"#),
        ("json", "{\"token\":\n \"§\", \"a"), ("json", #"{"logprobs":[{"token":"the"}],"a":"run it with --token §."}"#),
        ("yaml", "- value: §\n  name: API_KEY\n- name: b\n  value: c\n"), ("yaml", "\"password\": §"),
        ("xml", "<r><P><Value>§</Value><Name>password</Name></P><Name>a</Name><Value>b</Value><Name>pin</Name></r>"),
        ("plain", "--B\nContent-Disposition: form-data; name=\"pw\"\n\n§\n--B--\nsee <secret>§</secret>"),
        ("plain", "CONNECT\nlogin:ann\npasscode:§\n\n\0SEND\n\n{\"pin\":\"§\"}\0"), ("json", "{\"token\":\"§\"}\0\0"),
        ("plain", "{\"a\":1}\u{1E}{\"value\":\"§\",\"name\":\"pin\"}\u{1E}"), ("csv", "\u{FEFF}pin,a\n§,b\0"),
        (
            "json",
            #"[{"value":"§","path":"/user/password","op":"add"},{"op":"add","path":"/pin/name","value":"k2Lq83nWz5Tc"}]"#
        ),
        ("json", #"[{"path":"/reset-password","content":"abc1"},{"op":"add","path":"/secrets/-","value":["§"]}]"#),
        ("json", #"{"scope":"secrets:read","query":"{ a(password: \"\"\"§\"\"\") { id } }"}"#),
        ("plain", "mutation {\n  a(\n    password: \"\"\"\n      §\n    \"\"\"\n  ) }\nb(pin: '''\n§''')"),
        ("x-mpegurl", "#EXTM3U\n#EXT-X-KEY:METHOD=AES-128,URI=\"https://a.test/k?token=§\"\n1.ts?sig=§\n"),
    ])
    func onlyTheSecretChanges(type: String, text: String) {
        #expect(redacted(filled(text), type: "text/" + type).body == filled(text, with: "REDACTED"))
    }

    @Test(arguments: [
        "/reset-password/§", "/cart;jsessionid=§/a?sort_key=b", "/a?page_token=k2Lq83nWz5Tc&key=§#access_token=§",
        "/#/welcome?code=§", "/sessions/k2Lq83nWz5Tc?token=§",
    ])
    func onlyTheSecretOfAURLChanges(url: String) {
        #expect(redacted("", type: "", url: filled(url)).url == filled(url, with: "REDACTED"))
    }

    @Test(arguments: [
        "p%2Fw%2b1x%26Z9", "p%252Fw%252B1x%2526Z9", #"p\/w\u002B1x&Z9"#, "p&#x2F;w&#43;1x&amp;Z9", "p/w+1x&Z9",
    ])
    func aSecretGoesInEverySpelling(echo: String) {
        let result = redacted("<p>\(echo)</p>", type: "text/html", url: "/?token=p%2Fw%2B1x%26Z9")
        #expect(result.body == "<p>REDACTED</p>")
    }

    @Test func aSecretGoesFromInsideBase64() {
        let encoded = ["me:\(Self.secret)", "me:REDACTED"].map { Data($0.utf8).base64EncodedString() }
        let body = redacted(#"{"ids":["\#(encoded[0])"]}"#, type: MediaType.json, url: "/?token=\(Self.secret)").body
        #expect(
            JSON(parsing: Data(body.utf8))?["ids"]?.elements?.first?.string.flatMap(base64Decoded)
                == base64Decoded(encoded[1]))
    }

    @Test func aGeneratedKeyGoesAndAFieldsNameStays() {
        let url = "/?token=\(Self.secret)&password=nicknames"
        let text = #"{"§":"§","nicknames":[]}"#
        #expect(redacted(filled(text), type: MediaType.json, url: url).body == filled(text, with: "REDACTED"))
    }

    @Test func aPlainPasswordDoesNotSpoilOtherData() {
        let body = #"{"role":"admin","grant":"password"}"#
        #expect(redacted(body, type: MediaType.json, url: "/?pass=admin&pwd=password").body == body)
    }

    @Test func placeholdersDifferAndKeepTheirShapes() throws {
        let body = """
            {"token":"a1","again":{"token":"a1"},"secret":"b2","pin":4711,"otp":"004711",\
            "sid":"0b9d6c1e-5f3a-4c7e-9a21-7d4e8f6b2c10","sig":"5d41402abc4b2a76b971","apiKey":"Zm9vYmFyYmF6cXV4MTIzNA=="}
            """
        #expect(
            redacted(body, type: MediaType.json).body == """
                {"token":"REDACTED","again":{"token":"REDACTED"},"secret":"REDACTED0001","pin":2,"otp":"000003",\
                "sid":"5edac7ed-0000-4000-8000-000000000004","sig":"5edac7ed000000000005","apiKey":"REDACTED0000000000006A=="}
                """)
    }

    @Test func aJWTKeepsItsClaimsAndNeverRunsOut() throws {
        let token = madeUpJWT(#"{"sub":"ann","exp":1772362800,"pin":"7"}"#)
        let parts = redacted("see \(token).", type: "text/plain").body.dropFirst(4).split(separator: ".").map(
            String.init)
        #expect(parts.last == "REDACTED")
        #expect(
            base64Decoded(parts[1]).map { String(lossy: $0) }
                == #"{"redacted":true,"sub":"ann","exp":4070908800,"pin":"1"}"#)
    }

    @Test func aPrivateKeyKeepsItsArmour() {
        let key = madeUpKey("bm90IGEgcmVhbCBrZXks\nIG9ubHkgaXRzIHNoYXBl")
        #expect(redacted(key, type: "text/plain").body == madeUpKey("REDACTED"))
        let bodies = [key, madeUpKey("REDACTED")].map { JSON.fields(["private_key": .string($0)]).compactText() }
        #expect(redacted(bodies[0], type: MediaType.json).body == bodies[1])
    }

    @Test func theUserHasTheLastWord() {
        let body = #"{"id_token":"\#(madeUpJWT())","page_token":"a","user":{"age":7,"url":"https://a.test"}}"#
        let result = redacted(
            body, type: MediaType.json, redaction: Redaction(adding: ["pageToken", "user"], exempting: ["id-token"]))
        #expect(
            result.body
                == #"{"id_token":"\#(madeUpJWT())","page_token":"REDACTED","user":{"age":1,"url":"REDACTED0002"}}"#)
    }

    @Test func textThatIsNotUTF8KeepsItsBytes() {
        let body = [Data("<p>".utf8), Data([233]), Data("</p><input name=pin value=7>".utf8)]
        let reply = Reply(body: body.reduce(Data(), +), mediaType: "text/html")
        var exchanges = [Exchange(StubRequest(method: "GET", url: "/"), reply, number: 1, date: Date())]
        Redactor(Redaction()).redact(&exchanges)
        #expect(exchanges[0].reply.body == body[0] + body[1] + Data("</p><input name=pin value=0>".utf8))
    }

    @Test(arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian, .utf8], ["", "\u{FEFF}"])
    func textKeepsItsEncoding(encoding: String.Encoding, mark: String) throws {
        let bodies = try ["hunter", "REDACTED"].map {
            try #require("\(mark)<a>é<pin>\($0)</pin></a>".data(using: encoding))
        }
        let reply = Reply(body: bodies[0], mediaType: "text/xml")
        var exchanges = [Exchange(StubRequest(method: "GET", url: "/"), reply, number: 1, date: Date())]
        Redactor(Redaction()).redact(&exchanges)
        #expect(exchanges[0].reply.body == bodies[1])
    }

    @Test(arguments: ["passcode:§\n\n\0", "a=1&token=§\0"])
    func textOfNoTypeMayEndInNUL(text: String) {
        #expect(redacted(filled(text), type: MediaType.binary).body == filled(text, with: "REDACTED"))
    }

    @Test(arguments: ["access_token, §", "§", "v12.stomp,§, graphql-transport-ws"])
    func aSubprotocolMayBeAToken(list: String) {
        let request = StubRequest(method: "GET", url: "/", headers: ["Sec-WebSocket-Protocol": filled(list)])
        var exchanges = [Exchange(request, Reply(), number: 1, date: Date())]
        Redactor(Redaction()).redact(&exchanges)
        #expect(exchanges[0].request.header("Sec-WebSocket-Protocol") == filled(list, with: "REDACTED"))
    }

    @Test func noTextMakesAWalkerTrap() {
        var random = SeededRandom(seed: 2)
        let pieces = [
            "<", ">", "</", "<!--", "<![CDATA[", "\"", "'", "\\", "{", "}", "[", "=", ":", ": ", "%", "%25", "&#", "&",
            ";",
            "- ", "\n", " ", "|", "password", "key", "value", "a://", "@", "/", "#", "?", "7", "é", Self.secret,
            "script",
            "-----BEGIN " + "PRIVATE KEY-----", "Bearer ", ".", "\"\"\"", "\0",
        ]
        for _ in 0..<1500 {
            let text = random.text(of: pieces, count: 1...12)
            let type = "text/" + random.pick(["html", "xml", "yaml", "plain", "javascript"])
            let body = redacted(text, type: type, url: "/?token=\(Self.secret)&a=" + text).body
            // A NUL at its start makes a body binary, and one of those is left out for a secret in it.
            #expect(!body.isEmpty || text.utf8.prefix(4).contains(0))
        }
    }
}
