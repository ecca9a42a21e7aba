import SeedbedHost

/// What `run --each-failure` and `run --each-variation` do.
struct RepeatedRun {
    static let options: [Command.Option] = [
        .init(name: "--each-failure", help: "Run again for each request and each failure."),
        .init(name: "--failures", value: "LIST", help: "Only these of \(list(NetworkFailure.Kind.allCases))."),
        .init(name: "--lasting", help: "Also fail the request each time that the app repeats it."),
        .init(name: "--each-variation", help: "Run again for each way in which an answer might differ."),
        .init(name: "--variations", value: "LIST", help: "Only these of \(list(NetworkVariation.Kind.allCases))."),
        .init(
            name: "--except", value: "ROUTE",
            help: "Never fail or vary this route, or vary this JSON path. Repeatable.",
            isRepeatable: true),
        .init(
            name: "--timeout", value: "SECONDS", help: "The limit for a run; else 10, plus three times the first run."),
    ]

    /// The two options that ask for many runs, and the options that go with each.
    private static let modes = [
        "--each-failure": ["--failures", "--lasting", "--except", "--timeout"],
        "--each-variation": ["--variations", "--except", "--timeout"],
    ]

    private struct Ending {
        /// What went wrong, or `nil` if the run passed.
        let problem: String?
        let status: Int32
    }

    private let arguments: Arguments
    private let plan: any RunPlan
    private let stubs: Stubs
    private let environment: [String: String]
    private let timeout: Duration?
    private let input = RepeatedInput()
    /// Where the findings' traffic pages go.
    private let folder = FailureReport.folder ?? FileManager.default.temporaryDirectory.path + "/Seedbed-\(UUID())"

    private static func list(_ kinds: [some CustomStringConvertible]) -> String {
        kinds.map(\.description).joined(separator: ",")
    }

    static func isAskedFor(by arguments: Arguments) -> Bool { modes.keys.contains(where: arguments.has) }

    /// Without either option, the plan's first run is the one that `SEEDBED_FAILURE` names, if it is set.
    static func plan(for arguments: Arguments) throws -> any RunPlan {
        try checkOptions(arguments)
        do {
            let namesVariation = try TrialName.chosen { (try? NetworkVariation.Kind.named($0.kind)) != nil } == true
            if arguments.has("--each-variation") || namesVariation && !arguments.has("--each-failure") {
                return try VariationPlan(
                    arguments["--variations"]?.pieces(",").map(NetworkVariation.Kind.named)
                        ?? NetworkVariation.Kind.allCases,
                    except: arguments.all("--except").map { NetworkVariation.Exception(stringLiteral: $0) })
            }
            return try FailurePlan(
                arguments["--failures"]?.pieces(",").map { try .named($0) } ?? NetworkFailure.Kind.allCases,
                except: arguments.all("--except").map { RequestPattern(route: $0, source: .named("--except")) },
                lasting: arguments.has("--lasting"))
        } catch {
            throw Misuse("\(error)")
        }
    }

    private static func checkOptions(_ arguments: Arguments) throws {
        let given = modes.keys.filter(arguments.has)
        guard given.count < 2 else {
            throw Misuse("give --each-failure or --each-variation, and run again for the other.")
        }
        if let mode = given.first, let other = ["--watch", "--journal", "--control"].first(where: arguments.has) {
            throw Misuse("\(other) is for one run; in place of \(mode), set \(Setting.failure).")
        }
        for option in options.map(\.name) where arguments.has(option) && modes[option] == nil {
            let fitting = modes.filter { $0.value.contains(option) }.keys.sorted()
            guard !fitting.contains(where: arguments.has) else { continue }
            throw Misuse("\(option) needs \(fitting.joined(separator: " or ")).")
        }
    }

    init(_ arguments: Arguments, _ plan: any RunPlan, stubs: Stubs, environment: [String: String]) throws {
        self.arguments = arguments
        self.plan = plan
        self.stubs = stubs
        self.environment = environment
        timeout = try arguments["--timeout"].map { text in
            guard let seconds = Double(text), seconds > 0, seconds <= Limits.delaySeconds else {
                throw Misuse("--timeout takes a number of seconds, up to 3600.")
            }
            return .seconds(seconds)
        }
    }

    /// Returns the exit status.
    func perform() async throws -> Int32 {
        // The parent process may have set SIGCHLD to be ignored, and the system would then discard exit statuses.
        signal(SIGCHLD, SIG_DFL)
        var (schedule, limit) = (Schedule(chosen: plan.first), timeout ?? .seconds(Limits.delaySeconds))
        if plan.first.trial == nil {
            Console.note("first run, with no \(plan.noun)")
            let start = ContinuousClock.now
            let first = try await launch(plan.first, limit: limit)
            if let problem = first.problem {
                Console.error("the first run must pass, but it \(problem). Nothing more was tried.")
                return first.status
            }
            limit = timeout ?? .seconds(10 + (3 * start.duration(to: .now).inSeconds).rounded(.up))
            schedule = try plan.schedule(for: .command)
        }
        var findings = 0
        for (index, run) in schedule.runs.enumerated() {
            guard let trial = run.trial else { continue }
            Console.note("\(index + 1) of \(schedule.runs.count): \(trial)")
            guard let problem = try await launch(run, limit: limit).problem else { continue }
            run.complain(problem)
            findings += 1
            try Console.print("\(trial): \(problem)\(run.doubt.map { "; " + $0 } ?? ""). \(trial.assignment)")
            if let acceptance = run.variation?.acceptance(for: .command) { Console.note(acceptance) }
        }
        for (_, message) in schedule.unjudged { Console.warning(message) }
        for message in schedule.untried(for: .command) {
            findings += 1
            try Console.print(message)
        }
        printError(schedule.table)
        Console.note("\(counted(findings, "finding")) in \(counted(schedule.runs.count, "run")).")
        return findings == 0 ? 0 : 1
    }

    private func launch(_ run: TestRun, limit: Duration) async throws -> Ending {
        let (name, site) = (arguments.program[0], CallSite(#filePath, #line))
        let server = try LiveServer(stubs)
        try run.start(on: server.network)
        let check = RunCheck(of: server, arguments)
        var variables = environment
        variables[Setting.failure] = run.failure?.name ?? run.variation?.name
        var launch = try LaunchPlan(arguments: Array(arguments.program.dropFirst()), environment: variables)
        try launch.attach(to: server)
        let app = try RunningApp(path: Self.locate(name), plan: launch, timeout: limit, network: nil)
        input.start(feeding: app)
        let status = await app.status(within: limit)
        await app.end()
        _ = server.stop(site: site, grace: 1)
        if let problem = server.attachmentProblem { Console.error(problem) }
        guard !run.isExcused else { return Ending(problem: nil, status: 0) }
        let lapse = check.lapse(with: stubs)

        var problem = status.map { "exited with \($0)" } ?? "did not end within \(secondsText(limit.inSeconds)) s"
        if status == 0 {
            guard let other = run.endlessRetry ?? lapse?.summary else {
                return Ending(problem: nil, status: 0)
            }
            problem = other
        }
        // The Swift runtime names the cause of a crash before its long backtrace.
        if let cause = app.errorOutput.pieces("\n").first(where: { $0.hasBytes("Fatal error") }), status != 0 {
            problem += " (\(shortened(cause.trimmed)))"
        }
        for text in [app.output, app.errorOutput] where !text.isEmpty {
            var lines = text.split(whereSeparator: \.isNewline).map { "  | " + shortened(String($0), to: 500) }
            if lines.count > 40 {
                lines.replaceSubrange(20..<lines.count - 20, with: ["  … \(lines.count - 40) more lines"])
            }
            printError(lines.joined(separator: "\n"))
        }
        if let details = lapse?.details { Console.note(details) }
        FailureReport.$folder.withValue(folder) { _ = FailureReport.publish(server.network, test: fileName(of: name)) }
        return Ending(problem: problem, status: max(status ?? 1, 1))
    }

    /// Finds a program as a shell does.
    private static func locate(_ name: String) throws -> String {
        let folders = name.contains("/") ? [] : ProcessInfo.processInfo.environment["PATH"]?.pieces(":") ?? []
        guard
            let path = (folders.isEmpty ? [name] : folders.map { "\($0.isEmpty ? "." : $0)/\(name)" }).first(
                where: Launcher.isProgram)
        else {
            throw SeedbedError(.launchFailed, "cannot launch \(quoted(name)): there is no such program.")
        }
        return path
    }
}
