import SeedbedHost

extension Command {
    static let run = Command(
        name: "run", summary: "Launch a program with the stubs of a file.",
        synopsis:
            "FILE [--allow-misses] [--watch] [--control] [--each-failure | --each-variation] [OPTIONS] -- COMMAND…",
        details: """
            Launches COMMAND with UI-TESTING as its last argument, and serves it the stubs of FILE
            until it ends. Its standard streams, signals and exit status are passed on. If it exits with 0,
            the status is still 1 after a request with no stub, a breach of --openapi, or an app that
            never attached.

            With --each-failure it runs again for each request of that run and each failure, with the
            same input. A run that does not exit with 0 is a finding: one line on standard output, and
            the status 1. SEEDBED_FAILURE="timeout GET /posts" makes just that run.

            With --each-variation it runs again for each way in which a sound server might vary an answer,
            such as "empty GET /home $.posts". The command sees that name in SEEDBED_FAILURE.
            """,
        options: RunCheck.options + steeringOptions + RepeatedRun.options,
        examples: [
            "seedctl run stubs.json --control -- swift run feed",
            "seedctl run stubs.json --journal sent.jsonl -- ./MyApp",
            "seedctl run stubs.json --each-failure --failures offline,500 -- ./check-my-app",
            "seedctl run stubs.json --each-variation --except '$.posts[*].kind' -- ./check-my-app",
        ],
        launches: true
    ) { arguments in
        let environment = try UsersSettings.variables()
        let plan = try RepeatedRun.plan(for: arguments)
        let steering = try Steering(arguments)
        if RepeatedRun.isAskedFor(by: arguments) {
            return try await RepeatedRun(arguments, plan, stubs: steering.stubs, environment: environment).perform()
        }
        let server = try LiveServer(steering.stubs)
        if plan.first.trial != nil { try plan.first.start(on: server.network) }
        let check = RunCheck(of: server, arguments)
        let name = fileName(of: arguments.program[0])
        let finish = try steering.start(on: server.network, page: TrafficPage(title: name))
        var status = Foreground.run(arguments.program, on: server, environment: environment).status
        finish()
        if let problem = plan.first.unknownName {
            Console.error(problem)
            if status == 0 { status = 1 }
        } else if let trial = plan.first.trial, let doubt = plan.first.doubt {
            Console.warning("\(trial): \(doubt).")
        }
        if !plan.first.isExcused, let lapse = check.lapse(with: steering.stubs) {
            if let details = lapse.details { Console.error(details) }
            if status == 0 { status = 1 }
        }
        if status != 0, FailureReport.folder != nil { _ = FailureReport.publish(server.network, test: name) }
        return status
    }
}
