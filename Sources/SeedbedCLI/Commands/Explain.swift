import SeedbedHost

extension Command {
    static let explain = Command(
        name: "explain", summary: "Tell which stub would answer a request, or why none would.",
        synopsis: "FILE [METHOD] URL [--header 'NAME: VALUE'] [--body TEXT] [--state NAME] [OPTIONS]",
        details: """
            Matches one request against FILE and sends nothing. A URL that is only a path is matched
            as seedctl serve would match it. The exit status is 1 if no stub matches.
            """,
        options: [
            Option(
                name: "--header", value: "'NAME: VALUE'", help: "A header of the request. Repeatable.",
                isRepeatable: true),
            Option(name: "--body", value: "TEXT", help: "The request's body."),
            Option(name: "--state", value: "NAME", help: "A state to take as set. Repeatable.", isRepeatable: true),
            .specStatus, .specServer,
        ],
        examples: [
            "seedctl explain stubs.json https://api.example.com/posts",
            "seedctl explain stubs.json POST /posts --body '{\"title\":\"Hi\"}'",
        ],
        operandCount: 2...3
    ) { arguments in
        let route = RequestPattern(route: arguments.operands.dropFirst().joined(separator: " "), source: .named(""))
        let url: URLPattern
        do {
            url = try RequestPattern(method: route.method, url: URLPattern.literal(route.url), source: route.source)
                .compiled()
        } catch {
            throw Misuse("\(error).")
        }
        let body = Data((arguments["--body"] ?? "").utf8)
        var request = StubRequest(
            method: route.method ?? "GET", url: route.url, headers: try arguments.headers(), body: body)
        if request.isSocket { request = request.asSocket }
        let engine = Engine(unmatched: .network, ignoresOrigin: url.normal.origin.isEmpty)
        try engine.add(arguments.stubs())
        let states = Set(arguments.all("--state"))
        guard let stub = engine.match(request, assuming: states)?.stub else {
            let fate = engine.policy == .fail ? "fail" : "go to the network"
            try Console.print("\(engine.explainMiss(request, assuming: states))\nIn an app, the request would \(fate).")
            return 1
        }
        let answers = stub.responses.map(\.summary).joined(separator: "; next ")
        try Console.print("\(request) is answered by \(stub)\n  response: \(answers)")
        return 0
    }
}
