import SeedbedTesting
import TestSupport

/// Apple documents a charset's name as the one that the server gave, and Linux puts it in lower case.
private func describe(_ response: HTTPURLResponse) -> String {
    "\(response.mimeType ?? "-") \(response.textEncodingName?.lowercased() ?? "-") \(response.expectedContentLength)"
}

extension Scenario {
    static let responses: [Scenario] =
        [200, 201, 400, 403, 404, 429, 500, 503].map {
            Scenario("status \($0)", ["/a": Answer(status: $0, body: "hi")], "\($0) hi")
        } + [
            Scenario("an empty 200", ["/a": Answer()], "200"),
            Scenario("204 has no body", ["/a": Answer(status: 204, body: "x")], "204"),
            Scenario("304 has no body", ["/a": Answer(status: 304, body: "x")], "304"),
            Scenario("a bare 401", ["/a": Answer(status: 401, body: "no")], "401 no"),
            Scenario(
                "a Bearer 401", ["/a": Answer(status: 401, headers: ["WWW-Authenticate: Bearer"], body: "no")], "401 no"
            ),
            Scenario("HEAD has no body", ["/a": Answer(body: "hello")], "200") { await $0.send("HEAD /a") },
            Scenario("HEAD has the length", ["/a": Answer(body: "hello")], "5") {
                "\(try await $0.response("HEAD /a").expectedContentLength)"
            },
            Scenario(
                "JSON's type and length", ["/a": Answer(headers: ["Content-Type: application/json"], body: "\"é\"")],
                "application/json - 4"
            ) {
                describe(try await $0.response("/a"))
            },
            Scenario(
                "a charset", ["/a": Answer(headers: ["Content-Type: text/html; charset=ISO-8859-1"], body: "x")],
                "text/html iso-8859-1 1"
            ) {
                describe(try await $0.response("/a"))
            },
            Scenario("chunks arrive whole", ["/a": Answer(chunks: ["a", "b", "c"])], "200 abc"),
            Scenario("chunks have no length", ["/a": Answer(headers: ["Content-Type: a/b"], chunks: ["a"])], "a/b - -1")
            { describe(try await $0.response("/a")) },
            Scenario("a repeated header", ["/a": Answer(headers: ["X-A: 1", "X-A: 2"])], "1, 2", alsoOnApple: ["1,2"]) {
                try await $0.response("/a").value(forHTTPHeaderField: "x-a") ?? "-"
            },
            Scenario(
                "a file name",
                [
                    "/a": Answer(headers: [
                        "Content-Disposition: attachment; filename=\"r.pdf\"", "Content-Type: application/pdf",
                    ])
                ], "r.pdf"
            ) {
                try await $0.response("/a").suggestedFilename ?? "-"
            },
            Scenario("a large body", ["/a": Answer(body: String(repeating: "x", count: 1 << 20))], "1048580") {
                "\(await $0.send("/a").utf8.count)"
            },
            Scenario("a download", ["/a": Answer(body: "file")], "file", concreteOnLinux: "resourceUnavailable") {
                client in
                let (file, _) = try await client.session.download(for: client.request("/a"))
                defer { try? FileManager.default.removeItem(at: file) }
                return try String(contentsOf: file, encoding: .utf8)
            },
        ]

    static let requests: [Scenario] =
        ["POST", "PUT", "PATCH", "DELETE"].map { method in
            Scenario("\(method) with a body", ["/a": .echo("Content-Type")], "200 \(method) x a/b") {
                await $0.send("\(method) /a", "x", ["Content-Type": "a/b"])
            }
        } + [
            Scenario(
                "a POST's default type", ["/a": .echo("Content-Type")], "200 POST x application/x-www-form-urlencoded"
            ) { await $0.send("POST /a", "x") },
            Scenario("a GET with a body", ["/a": .echo()], "dataLengthExceedsMaximum") { await $0.send("/a", "x") },
            Scenario(
                "additional headers", ["/a": .echo("X-A", "X-B")], "200 GET - session request"
            ) { await $0.send("/a", nil, ["X-B": "request"]) }.configured {
                $0.httpAdditionalHeaders = ["X-A": "session", "X-B": "session"]
            },
            Scenario("a streamed body", ["/a": .echo()], "200 POST stream") { client in
                var request = client.request("POST /a")
                request.httpBodyStream = InputStream(data: Data("stream".utf8))
                return await client.session.fetch(request)
            },
            Scenario("an upload", ["/a": .echo()], "PUT up") {
                String(lossy: try await $0.session.upload(for: $0.request("PUT /a"), from: Data("up".utf8)).0)
            },
            Scenario("an upload whose body decides nothing", ["/a": Answer(body: "ok")], "ok") {
                String(lossy: try await $0.session.upload(for: $0.request("PUT /a"), from: Data("up".utf8)).0)
            },
            Scenario("a file's upload", ["/a": .echo()], "PUT up") { client in
                let scratch = try Scratch()
                defer { withExtendedLifetime(scratch) {} }
                let file = URL(fileURLWithPath: try scratch.write("up", "up"))
                return String(lossy: try await client.session.upload(for: client.request("PUT /a"), fromFile: file).0)
            },
        ]

    static let redirects: [Scenario] =
        [301, 302, 303, 307, 308].map {
            Scenario("GET after \($0)", ["/a": .redirect($0, "/b"), "/b": .echo()], "200 GET -")
        }
        + [301, 302, 303].map {
            Scenario("POST after \($0)", ["/a": .redirect($0, "/b"), "/b": .echo()], "200 GET -") {
                await $0.send("POST /a", "x")
            }
        }
        + [307, 308].map {
            Scenario(
                "POST after \($0)", ["/a": .redirect($0, "/b"), "/b": .echo()], "200 POST x", realOnLinux: "200 POST -"
            ) { await $0.send("POST /a", "x") }
        } + [
            Scenario("PUT after 303", ["/a": .redirect(303, "/b"), "/b": .echo()], "200 GET -") {
                await $0.send("PUT /a", "x")
            },
            Scenario(
                "the final URL", ["/a": .redirect(302, "/b"), "/b": .redirect(301, "/c?x=1"), "/c?x=1": Answer()],
                "/c?x=1"
            ) {
                NormalURL.split(url: try await $0.response("/a").url?.absoluteString ?? "").rest
            },
            Scenario(
                "a relative Location", ["/d/e/a": .redirect(302, "../b"), "/d/b": Answer(body: "b")], "200 b",
                realOnLinux: "404"
            ) { await $0.send("/d/e/a") },
            Scenario("a loop", ["/a": .redirect(302, "/b"), "/b": .redirect(302, "/a")], "httpTooManyRedirects"),
            Scenario(
                "a 302 without Location", ["/a": Answer(status: 302, body: "x")], "302 x", realOnLinux: "302",
                alsoOnApple: ["302"]),
            Scenario("a 201 with Location", ["/a": .redirect(201, "/b")], "201"),
            Scenario("a body that says Location", ["/a": Answer(body: "Location: /b")], "200 Location: /b"),
            Scenario("headers follow", ["/a": .redirect(302, "/b"), "/b": .echo("X-A")], "200 GET - 1") {
                await $0.send("/a", nil, ["X-A": "1"])
            },
            Scenario(
                "Authorization stays in its origin", ["/a": .redirect(302, "OTHER/b"), "/b": .echo("Authorization")],
                "200 GET - -", realOnLinux: "200 GET - Bearer t"
            ) {
                await $0.send("/a", nil, ["Authorization": "Bearer t"])
            },
        ]

    static let cookies: [Scenario] = [
        cookie("several cookies", ["a=1", "b=2; Expires=Wed, 21 Oct 2099 07:28:00 GMT", "c=3"], "a=1; b=2; c=3"),
        cookie("a replaced cookie", ["a=1", "a=2"], "a=2"),
        cookie("an expired cookie", ["a=1; Expires=Wed, 21 Oct 2015 07:28:00 GMT"], "-"),
        cookie("Max-Age=0", ["a=1; Max-Age=0"], "-", realOnLinux: "a=1"),
        cookie("another path's cookie", ["a=1; Path=/other"], "-", realOnLinux: "a=1"),
        cookie("another domain's cookie", ["a=1; Domain=example.com"], "-"),
        Scenario(
            "a redirect's cookie",
            ["/a": Answer(status: 302, headers: ["Location: /b", "Set-Cookie: a=1"]), "/b": .echo("Cookie")],
            "200 GET - a=1"),
        Scenario(
            "cookies turned off", ["/a": .cookies("a=1"), "/b": .echo("Cookie")], "200, 200 GET - -"
        ) { await $0.send("/a") + ", " + $0.send("/b") }.configured { $0.httpShouldSetCookies = false },
    ]

    static let caches: [Scenario] = [
        stored("an entry that the app stored", nil, .useProtocolCachePolicy, "200 own"),
        stored("a fresh entry", "max-age=3600", .useProtocolCachePolicy, "200 own"),
        stored("a cache that goes first", "max-age=3600", .returnCacheDataElseLoad, "200 own"),
        stored("only the cache", "max-age=3600", .returnCacheDataDontLoad, "200 own"),
        stored("a stale entry", "max-age=0", .useProtocolCachePolicy, "503"),
        stored("a stale entry that is asked for", "max-age=0", .returnCacheDataElseLoad, "200 own", realOnLinux: "503"),
        stored("a cache that is ignored", "max-age=3600", .reloadIgnoringLocalCacheData, "503", realOnLinux: "200 own"),
        kept("an answer that is kept", "max-age=3600", "200 a"),
        kept("an answer that says no-store", "no-store", "503"),
    ]

    static let faults: [Scenario] = [
        Scenario(
            "a connection lost in mid-body", ["/a": Answer(chunks: ["a"], isDropped: true)], "networkConnectionLost",
            realOnLinux: "unknown", alsoOnApple: ["cannotParseResponse", "200 a"]),
        Scenario(
            "a connection lost at once", ["/a": Answer(isDropped: true)], "networkConnectionLost",
            realOnLinux: "badServerResponse", alsoOnApple: ["cannotParseResponse", "badServerResponse"]),
        Scenario("a request's timeout", ["/a": Answer(hangs: true)], "timedOut") { client in
            var request = client.request("/a")
            request.timeoutInterval = 1
            return await client.session.fetch(request)
        },
        Scenario("a session's timeout", ["/a": Answer(hangs: true)], "timedOut").configured {
            $0.timeoutIntervalForRequest = 1
        },
        Scenario("a timeout in mid-body", ["/a": Answer(chunks: ["a"], hangs: true)], "timedOut").configured {
            $0.timeoutIntervalForRequest = 1
        },
        Scenario("cancelling", ["/a": Answer(hangs: true)], "cancelled") { client in
            let task = Task { await client.send("/a") }
            task.cancel()
            return await task.value
        },
    ]

    /// A request to a server that is down, for which the app has put an entry in its cache.
    private static func stored(
        _ name: String, _ control: String?, _ policy: URLRequest.CachePolicy, _ expected: String,
        realOnLinux: String? = nil
    ) -> Scenario {
        // Apple does not document the lifetime of an entry that states none.
        let alsoOnApple = control == nil ? ["503"] : []
        return Scenario(name, ["/a": Answer(status: 503)], expected, realOnLinux: realOnLinux, alsoOnApple: alsoOnApple)
        {
            client in
            let request = client.request("/a")
            let response = HTTPURLResponse(
                url: request.url!, statusCode: 200, httpVersion: "HTTP/1.1",
                headerFields: control.map { ["Cache-Control": $0, "Date": HTTPDate.now] })!
            client.cache?.storeCachedResponse(
                CachedURLResponse(response: response, data: Data("own".utf8)), for: request)
            return await client.get("/a", policy: policy)
        }.withOwnCache
    }

    /// Two requests for an answer that the server gives only once.
    private static func kept(_ name: String, _ control: String, _ second: String) -> Scenario {
        let answer = Answer(headers: ["Cache-Control: \(control)"], body: "a", isGivenOnce: true)
        // Nothing says that Apple's session has filled its cache by the time that a task completes.
        return Scenario(
            name, ["/a": answer], "200 a, \(second)", realOnLinux: "200 a, 503", alsoOnApple: ["200 a, 503"]
        ) {
            await $0.send("/a") + ", " + $0.send("/a")
        }.withOwnCache
    }

    private var withOwnCache: Scenario {
        configured { $0.urlCache = URLCache(memoryCapacity: 1 << 20, diskCapacity: 0, diskPath: nil) }
    }

    private static func cookie(_ name: String, _ values: [String], _ sent: String, realOnLinux: String? = nil)
        -> Scenario
    {
        let answers = ["/a": Answer(headers: values.map { "Set-Cookie: \($0)" }), "/b": .echo("Cookie")]
        return Scenario(
            name, answers, "200, 200 GET - \(sent)", realOnLinux: realOnLinux.map { "200, 200 GET - \($0)" }
        ) {
            await $0.send("/a") + ", " + $0.send("/b")
        }
    }
}
