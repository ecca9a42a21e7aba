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
        ] + formatOptions,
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
        let engine = Engine(ignoresOrigin: url.normal.origin.isEmpty)
        try engine.add(arguments.stubs())
        let states = Set(arguments.all("--state"))
        let (rules, isAnswered) = engine.rules(for: request, assuming: states)
        for rule in rules {
            let verb = rule.stub.responses[0].onlySlows ? "slowed" : "answered"
            let chance = rule.chance.map { "\n  chance: \(secondsText($0))" } ?? ""
            try Console.print(
                "\(request) \(rule.chance ?? 1 == 1 ? "is" : "may be") \(verb) by the \(rule)\(details(of: rule.stub, isRule: true))\(chance)"
            )
        }
        if isAnswered { return 0 }
        let operations = engine.operations(in: request, assuming: states)
        var status: Int32 = 0
        for (index, request) in (operations.isEmpty ? [request] : operations).enumerated() {
            let prefix = operations.isEmpty ? "" : "Operation \(index + 1): "
            guard let stub = engine.match(request, assuming: states)?.stub else {
                let fails = engine.policy == .fail || !operations.isEmpty
                let fate = "In an app, the request would \(fails ? "fail" : "go to the network")."
                try Console.print("\(prefix)\(engine.explainMiss(request, assuming: states))\n\(fate)")
                status = 1
                continue
            }
            if stub.pattern.conditions.bodyCount > 0 { _ = try request.decodedBody }
            let isMiss = stub.responses[0].missReason != nil
            if isMiss { status = 1 }
            try Console.print("\(prefix)\(request) is \(isMiss ? "failed" : "answered") by \(stub)\(details(of: stub))")
        }
        return status
    }

    private static func details(of stub: Stub, isRule: Bool = false) -> String {
        let answers = stub.responses.map { response in
            guard isRule && response.onlySlows else { return response.summary }
            let rate = response.reply.bytesPerSecond.map { ", at \($0) bytes a second" } ?? ""
            return "\(secondsText(response.reply.delay)) s later" + rate
        }
        let times = stub.times.map { "\n  times: it answers \(counted($0, "request"))" } ?? ""
        return "\n  response: \(answers.joined(separator: "; next "))\(times)"
    }
}
