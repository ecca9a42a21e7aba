import SeedbedHost

extension FuzzTarget {
    /// Valid input to start from.
    package var samples: [Data] {
        switch self {
        case .environment:
            Self.bytes([
                "https://a.test/p?a=1\nPOST https://a.test/p?a%3D1=404 {\"a\":1}\nhttps%3A%2F%2Fa.test%2Fq=eyJhIjoxfQ\nSEEDBED_UNMATCHED=fail",
                "https://a.test/p\nSEEDBED_URL__2Fp=data:a/b;base64,AAEC\na.test/x=1\n/r?page=2={}\nSEEDBED_STUBS={\"stubs\":[]}",
                "/p\n/p=seedbed-parts:1 0 1\nSEEDBED_PART_0=seedbed:1 [{\"order\":0,\"response\":{\"headers\":{\"Set-Cookie\":"
                    + "\"a=1; Max-Age=5; Expires=Wed, 21 Oct 2099 07:28:00 GMT\"},\"text\":\"abc\",\"bytesPerSecond\":9}}]",
            ])
        case .stubs:
            Self.bytes([
                #"{"version":1,"unmatched":"fail","stubs":[{"request":"GET /a/{id}","when":"s","response":{"json":[1.5e3,"\u00e9",null]}}]}"#,
                #"{"stubs":[/**/{"request":{"method":"post","url":"/**?*","headers":{"A":{"$any":true}},"form":{"f":"1"}},"responses":["#
                    + #"{"status":"500","base64":"AA","then":["s"]},{"chunks":[{"text":"a","delay":1}],"error":"timedOut"},{"hang":true},]}]}"#,
                #"{"stubs":[{"request":"wss://a.test/","socket":{"protocols":"a","open":[{"json":[1],"delay":1},{"base64":"AA"}],"#
                    + #""close":{"code":4000,"reason":"r"},"replies":[{"on":{"text":{"$glob":"a*"}},"times":2,"send":{"text":"b"},"close":1006}]}}]}"#,
                #"{"stubs":[{"request":{"url":"https://*.a.test/","graphql":"Q","json":{"a":[1]}},"response":{"network":true,"clear":"s"}}]}"#,
            ])
        case .patterns:
            Self.bytes([
                "GET https://*.a.test:443/**/{id}.png?t=*&x=1&*\nhttps://b.a.test/x/%41.png?x=1&t=é+#f",
                "/a/*%2F/**\nhttp://u:p@[::1]:80/a/b%2f",
            ])
        case .frames:
            Self.messages.map { $0.encoded.reduce(Data(), +) }
        case .socket:
            SocketTarget.samples
        case .http:
            Self.bytes([
                "POST /a?b HTTP/1.1\r\nHost: localhost:80\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\nab",
                "PUT http://127.0.0.1/a HTTP/1.1\r\nHost: [::1]\r\nTransfer-Encoding: chunked\r\n\r\n2;x\r\nab\r\n0\r\nT: 1\r\n\r\n",
            ])
        case .yaml:
            Self.bytes(Self.yamlSamples)
        case .openapi:
            Self.bytes(Self.openAPISamples)
        case .wiremock:
            Self.bytes(Self.wireMockSamples)
        case .dvr:
            Self.bytes([Self.dvrSample])
        case .swagger:
            Self.bytes([Self.swaggerSample])
        case .har:
            Self.bytes([
                #"{"log":{"entries":[{"startedDateTime":"2020-01-02","request":{"method":"POST","url":"https://u:p@a.test/?key=abcd1234","#
                    + #""headers":[{"name":"Cookie","value":"a=b"}],"postData":{"text":"{\"token\":1,\"query\":\"query Q{a}\"}"}},"response":"#
                    + #"{"status":304,"headers":[{"name":"Set-Cookie","value":"a=1; Max-Age=1\nb=2"}],"content":{"size":9,"text":"<key>1</key> "#
                    + #"token=abcd1234 \"pwd\": [1, \"x\"] <a:otp b><![CDATA[1]]> \"sig\" value='1'\njwt: 1"}}},{"request":{"method":"POST","url":"a.test/","postData":{"params":[{"name":"pwd","value":1}]}},"#
                    + #""response":{"status":200,"cookies":[{"name":"c","value":"1"}],"redirectURL":"/?sig=1","content":{"encoding":"base64","text":"AA"}}}]}}"#
            ])
        }
    }

    private static func bytes(_ texts: [String]) -> [Data] { texts.map { Data($0.utf8) } }

    private static var messages: [Message] {
        let reply = Stub.get("/").header("A", "1").chunk("ab", after: .seconds(1)).bytesPerSecond(5).error(.timedOut)
            .response.reply
        return [
            .socketOpen(id: 1, [Header("A", "1")]),
            .socketEvent(id: 1, .message("a"), isFromApp: true), .socketEvent(id: 1, .drop, isFromApp: false),
            .hello(version: 1, token: "t", client: "c"), .complaint("a", isMiss: true),
            .request(id: 1, StubRequest(method: "PUT", url: "/a", headers: ["A": "1"], body: Data([1]))),
            .outcome(id: 1, Outcome(.reply(reply), answerer: "a")), .event(id: 1, .head(reply)),
            .event(id: 1, .end(URLError(.timedOut))),
            .outcome(id: 1, Outcome(.network(Alteration(status: 200, patch: .null)), answerer: "a")),
        ]
    }
}
