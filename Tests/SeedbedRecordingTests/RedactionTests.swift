import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct RedactionTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    /// The secrets are short, so only their names can give them away.
    @Test func noSecretReachesTheDiskAndTheReplayStillWorks() async throws {
        let padding = String(repeating: "x", count: 40_000)
        let server = try RealServer { request, socket in
            switch request.target.cut(at: "?").before {
            case "/login":
                socket.respond(
                    json:
                        #"{"access_token":"SEC01","pin":{"secret":77702},"keys":[{"apiKey":["SEC03"]}],"next":"/a?token=SEC04&x=1","ok":true}"#,
                    headers: [
                        "Set-Cookie: id=SEC05; Path=/", "Set-Cookie: b=SEC06; Expires=Wed, 21 Oct 2099 07:28:00 GMT",
                        "X-Auth-Token: SEC07",
                    ])
            case "/go": socket.respond(status: 302, headers: ["Location: /large?api_key=SEC08#id_token=SEC09"])
            case "/large": socket.respond(json: #"{"password":"SEC10","padding":"\#(padding)"}"#)
            case "/form":
                socket.respond(
                    "token=SEC11&n=\(request.body.count / 60)",
                    headers: ["Content-Type: application/x-www-form-urlencoded"])
            default:
                socket.respond(
                    #"data: {"token":"SEC12"} <secret>SEC13</secret> https://u:SEC14@a.test/ password: "SEC15""#)
            }
        }
        func traffic(_ session: any URLSessionProtocol, _ mark: String) async -> [String] {
            let multipart = "--B\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\n\(mark)20\r\n--B--\r\n"
            let headers = ["Authorization": "Bearer \(mark)21", "X-Api-Key": "\(mark)22", "Cookie": "own=\(mark)23"]
            return await [
                session.fetch(
                    "POST \(server.origin)/login", body: #"{"user":"a","password":"\#(mark)24","otp":77725}"#,
                    headers: headers),
                session.fetch("POST \(server.origin)/login", body: #"{"user":"b","password":"\#(mark)26"}"#),
                session.fetch("\(server.origin)/go"),
                session.fetch("POST \(server.origin)/form", body: "user=a&client_secret=\(mark)27"),
                session.fetch(
                    "POST \(server.origin)/form", body: multipart,
                    headers: ["Content-Type": "multipart/form-data; boundary=B"]),
                session.fetch(
                    "http://u:\(mark)28@127.0.0.1:\(server.port)/text?api_key=\(mark)29&back=%2Fa%3Ftoken%3D\(mark)30"),
            ]
        }
        let recording = try await withStubs(Stubs(unmatched: .network)) { network in
            #expect(await traffic(ClientDoor.direct.session(), "SEC")[0].contains("SEC01"))
            try network.exportHAR(to: scratch["traffic.har"])
            return try network.saveRecording(to: scratch["stubs.json"])
        }
        #expect(scratch.files.count == 3)
        for file in scratch.files {
            let text = try scratch.read(file)
            #expect(["SEC", "77702", "77725"].filter(text.contains) == [], "\(file)")
        }
        #expect(
            Set(recording.redacted).isSuperset(of: [
                "header Authorization", "cookie id", "URL credentials", "query item api_key",
                "form field client_secret",
                "JSON key password",
            ]))

        server.stop()
        for name in ["stubs.json", "traffic.har"] {
            let answers = try await withStubs(Stubs(file: scratch[name])) { _ in
                await traffic(ClientDoor.direct.session(), "NEW").map {
                    $0.replacingOccurrences(of: "REDACTED[0-9]*", with: "REDACTED", options: .regularExpression)
                }
            }
            #expect(
                answers[0]
                    == #"200 {"access_token":"REDACTED","pin":{"secret":8},"keys":[{"apiKey":["REDACTED"]}],"next":"/a?token=REDACTED&x=1","ok":true}"#
            )
            #expect(answers[2].hasPrefix(#"200 {"password":"REDACTED","padding""#))
            #expect(answers[3...4] == ["200 token=REDACTED&n=0", "200 token=REDACTED&n=1"])
            #expect(
                answers[5]
                    == #"200 data: {"token":"REDACTED"} <secret>REDACTED</secret> https://a.test/ password: "REDACTED""#
            )
        }
    }

    @Test func aSecretIsFoundAgainWhereverItIsEchoed() async throws {
        let server = try RealServer { _, socket in
            socket.respond(json: #"{"echo":"you sent ab12/cd34"}"#, headers: ["X-Seen: ab12/cd34"])
        }
        try await scratch.record {
            _ = await $0.fetch(server.origin + "/sessions/ab12%2Fcd34/k;jsessionid=A1")
            _ = await $0.fetch(server.origin + "/a", headers: ["Authorization": "Bearer ab12/cd34"])
        }
        let text = try scratch.read("stubs.json")
        #expect(!text.contains("ab12"))
        #expect(text.contains("/sessions/*/k;jsessionid=*\""))
    }

    @Test func bytesWithNoTextInThemAreBinary() {
        let entries = [2000, 20].map { count in
            let body = Data(repeating: 0xFF, count: count) + Data(" password=kq3Zp8Lw2Xv7".utf8)
            return JournalEntry(StubRequest(method: "PUT", url: "/", headers: [:], body: body))
        }
        let isKept = entries.map { Redactor(Redaction()).redacted([$0])[0].request.body == $0.request.body }
        #expect(isKept == [true, false])
    }

    @Test func namesCanBeAddedAndExempted() async throws {
        let server = try RealServer { _, socket in
            socket.respond(
                json: #"{"e_mail":"a@b","sort_key":"k"}"#, headers: ["Set-Cookie: theme=dark", "Set-Cookie: id=1"])
        }
        let recording = try await scratch.record(
            redaction: Redaction(adding: ["email"], exempting: ["sortKey", "theme"])
        ) { _ = await $0.fetch(server.origin) }
        #expect(
            recording.description == "Wrote 1 stub to \(scratch["stubs.json"]). Redacted: JSON key e_mail, cookie id.")
        let reply = try Stubs(file: scratch["stubs.json"]).all[0].response.reply
        #expect(String(lossy: reply.body) == #"{"e_mail":"REDACTED0001","sort_key":"k"}"#)
        #expect(reply.headers.filter { $0.isNamed("Set-Cookie") }.map(\.value) == ["theme=dark", "id=0"])
    }
}
